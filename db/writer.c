/* The one thread that writes and checkpoints. Waiting changes share a transaction, so that one
 * sync to disk serves them all, and yet each succeeds or fails alone. */
#include <stdlib.h>
#include <time.h>

#include "common/clock.h"
#include "db/migrate.h"

/* Each commit empties every reader's page cache, so a flood of changes is gathered into fewer. */
static const double CROWDED_PAUSE_S = 0.01;

#define PROBE_INTERVAL_S 0.25

typedef struct Job {
    DbChange *change;
    void *context;
    Error *err;
    bool succeeded, done;
    struct Job *next;
} Job;

struct Writer {
    Db *db;
    DbConnection *connection;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, batch_done;
    Job *first, **last;
    bool stopping;
};

void db_touch(DbConnection *connection, DbTopic topic) {
    connection->touched_topics |= topic;
}

void db_scrub_after_commit(DbConnection *connection) {
    connection->scrub_wanted = true;
}

/* A newer process may have migrated a shared database since this one started. */
static void begin(DbConnection *connection, void *context UNUSED) {
    Error err;
    if (!connection_script(connection, connection->driver->begin_write, &err))
        connection_fail(connection, &err);
    if (connection->driver->is_shared &&
        sql_integer(connection, "SELECT version FROM kerbside_format") > format_newest())
        connection_fail(connection, &(Error){UNAVAILABLE "a newer kerbside-webd has migrated it; "
                                                         "upgrade this one too"});
}

static bool start_again(DbConnection *connection, Error *err) {
    if (!connection_script(connection, "ROLLBACK", err))
        return false;
    begin(connection, NULL);
    return connection_check(connection, err);
}

/* False if the whole transaction is lost, as after a full disk. A savepoint copies every page that
 * is changed under it, so the first job, which can be undone by starting again, goes without. */
static bool run_job(DbConnection *connection, Job *job, bool is_first, Error *err) {
    if (!is_first)
        sql_run(connection, "SAVEPOINT job");
    job->succeeded = job->change(connection, job->context, job->err);
    job->succeeded = connection_check(connection, job->err) && job->succeeded;
    if (!connection_in_transaction(connection)) {
        *err = *job->err;
        return false;
    }
    if (!job->succeeded)
        return is_first ? start_again(connection, err)
                        : connection_script(connection, "ROLLBACK TO job; RELEASE job", err);
    if (!is_first)
        sql_run(connection, "RELEASE job");
    return connection_check(connection, err);
}

static bool commit_batch(Writer *writer, Job *batch, Error *err) {
    DbConnection *connection = writer->connection;
    connection->touched_topics = 0;
    connection_resume(writer->db, connection, begin, NULL);
    if (!connection_check(connection, err))
        return false;
    for (Job *job = batch; job; job = job->next)
        if (!run_job(connection, job, job == batch, err))
            return false;
    int64_t generations[DB_TOPIC_COUNT] = {0};
    for (int i = 0; i < DB_TOPIC_COUNT; i++)
        if (connection->touched_topics & (1U << i))
            generations[i] =
                sql_integer(connection,
                            "INSERT INTO generations VALUES (?1, 1) ON CONFLICT (topic)"
                            " DO UPDATE SET generation = generations.generation + 1"
                            " RETURNING generation",
                            1 << i);
    if (!connection_check(connection, err) || !connection_script(connection, "COMMIT", err))
        return false;
    for (int i = 0; i < DB_TOPIC_COUNT; i++)
        if (generations[i])
            writer->db->generations[i] = generations[i];
    return true;
}

static void run_batch(Writer *writer, Job *batch) {
    DbConnection *connection = writer->connection;
    Error err, ignored;
    if (commit_batch(writer, batch, &err)) {
        writer->db->commits++;
    } else {
        writer->db->failed_commits++;
        connection_script(connection, "ROLLBACK", &ignored);
        for (Job *job = batch; job; job = job->next) {
            job->succeeded = false;
            *job->err = err;
        }
    }
    /* A long read, such as a backup, can hold this off; then the next batch tries again. */
    if (connection->scrub_wanted && connection->driver->scrub)
        connection->scrub_wanted = !connection->driver->scrub(connection);
}

/* With a shared database it also wakes now and then, to look for one that was lost. */
static void wait_for_work(Writer *writer) {
    if (!writer->db->driver->is_shared) {
        pthread_cond_wait(&writer->work_arrived, &writer->lock);
        return;
    }
    struct timespec until = clock_deadline(PROBE_INTERVAL_S);
    pthread_cond_clockwait(&writer->work_arrived, &writer->lock, CLOCK_MONOTONIC, &until);
    if (!writer->db->unreachable)
        return;
    pthread_mutex_unlock(&writer->lock);
    connection_probe(writer->db, writer->connection);
    pthread_mutex_lock(&writer->lock);
}

static void *write_batches(void *argument) {
    Writer *writer = argument;
    pthread_setname_np(pthread_self(), "db-writer");
    pthread_mutex_lock(&writer->lock);
    while (writer->first || !writer->stopping) {
        if (!writer->first) {
            wait_for_work(writer);
            continue;
        }
        Job *batch = STEAL(writer->first);
        writer->last = &writer->first;
        pthread_mutex_unlock(&writer->lock);
        run_batch(writer, batch);
        pthread_mutex_lock(&writer->lock);
        for (Job *job = batch; job; job = job->next)
            job->done = true;
        pthread_cond_broadcast(&writer->batch_done);
        if (writer->first || batch->next) {
            pthread_mutex_unlock(&writer->lock);
            clock_sleep(CROWDED_PAUSE_S);
            pthread_mutex_lock(&writer->lock);
        }
    }
    pthread_mutex_unlock(&writer->lock);
    return NULL;
}

bool db_write(Db *db, DbChange *change, void *context, Error *err) {
    if (!db_read_end(db, err))
        return false;
    if (db->unreachable)
        return error_set(err, UNREACHABLE);
    Writer *writer = db->writer;
    Job job = {change, context, err};
    pthread_mutex_lock(&writer->lock);
    *writer->last = &job;
    writer->last = &job.next;
    pthread_cond_signal(&writer->work_arrived);
    while (!job.done)
        pthread_cond_wait(&writer->batch_done, &writer->lock);
    pthread_mutex_unlock(&writer->lock);
    return job.succeeded; // NOLINT(clang-analyzer-core.StackAddressEscape): unlinked once done
}

Writer *writer_start(Db *db, DbConnection *connection) {
    Writer *writer = memory_zeroed(1, sizeof *writer);
    *writer = (Writer){
        .db = db,
        .connection = connection,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work_arrived = PTHREAD_COND_INITIALIZER,
        .batch_done = PTHREAD_COND_INITIALIZER,
        .last = &writer->first,
    };
    for (int i = 0; i < DB_TOPIC_COUNT; i++)
        db->generations[i] =
            sql_integer(connection, "SELECT generation FROM generations WHERE topic = ?1", 1 << i);
    connection->scrub_wanted = true; /* a crash may have come between a deletion and its scrub */
    pthread_create(&writer->thread, NULL, write_batches, writer);
    return writer;
}

void writer_stop(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    writer->stopping = true;
    pthread_cond_signal(&writer->work_arrived);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    connection_close(&writer->connection);
    free(writer);
}
