#include "db/db.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "db/copy.h"
#include "db/migrate.h"

/* Above any count of commits. */
enum { EPOCH_SHIFT = 42 };

bool db_location_is_shared(const char *location) {
    return text_starts_with(location, "postgresql://") || text_starts_with(location, "postgres://");
}

const char *db_location_name(const char *location) {
    return db_location_is_shared(location) ? "the PostgreSQL database" : location;
}

bool db_error_is_temporary(const Error *err) {
    return strstr(err->message, UNAVAILABLE);
}

static void close_reader(void *reader) {
    DbConnection *connection = reader;
    connection_close(&connection);
}

bool db_connect(const DbDef *def, Db **out, DbUpgrade *upgrade, Error *err) {
    *upgrade = (DbUpgrade){0};
    AUTO(connection_close) DbConnection *connection = NULL;
    if (!database_migrate(def, upgrade, err) ||
        !connection_open(def->location, FOR_WRITES, &connection, err))
        return error_wrap(err, "opening %s", db_location_name(def->location));
    Db *db = memory_zeroed(1, sizeof *db);
    db->driver = connection->driver;
    db->location = text_copy(def->location);
    pthread_key_create(&db->reader_key, close_reader);
    db->claimer = db->driver->is_shared ? connection_new(def->location, FOR_CLAIMS) : NULL;
    db->writer = writer_start(db, STEAL(connection));
    *out = db;
    return true;
}

void db_close(Db **db) {
    if (!*db)
        return;
    close_reader(pthread_getspecific((*db)->reader_key));
    pthread_key_delete((*db)->reader_key);
    connection_close(&(*db)->claimer);
    writer_stop((*db)->writer);
    free((*db)->location);
    free(STEAL(*db));
}

bool db_is_shared(const Db *db) {
    return db->driver->is_shared;
}

static DbConnection *own_reader(Db *db) {
    DbConnection *reader = pthread_getspecific(db->reader_key);
    if (!reader) {
        reader = connection_new(db->location, FOR_READS);
        pthread_setspecific(db->reader_key, reader);
    }
    return reader;
}

static void begin_snapshot(DbConnection *reader, void *context UNUSED) {
    query_run(query_start(reader, reader->driver->begin_read, SQL_NO_ARGUMENTS));
}

DbConnection *db_read(Db *db) {
    DbConnection *reader = own_reader(db);
    if (!connection_in_transaction(reader))
        connection_resume(db, reader, begin_snapshot, NULL);
    return reader;
}

bool db_read_end(Db *db, Error *err) {
    DbConnection *reader = pthread_getspecific(db->reader_key);
    if (!reader)
        return true;
    bool sound = connection_check(reader, err);
    if (connection_in_transaction(reader))
        sql_run(reader, "ROLLBACK");
    reader->failed = false; /* what was read stands, even if the connection has just been lost */
    return sound;
}

typedef struct {
    unsigned topics;
    int64_t sum;
} Generations;

static void read_generations(DbConnection *reader, void *context) {
    Generations *generations = context;
    generations->sum = sql_integer(
        reader, "SELECT CAST(sum(generation) AS BIGINT) FROM generations WHERE (topic & ?1) <> 0",
        generations->topics);
}

/* After a lost connection the database may be a standby or a restored one, whose counts have gone
 * back, so nothing from before may match again. */
static int64_t shared_generation(Db *db, unsigned topics) {
    Generations generations = {topics};
    DbConnection *reader = own_reader(db);
    connection_resume(db, reader, read_generations, &generations);
    uint64_t epoch = (uint64_t)db->lost_connections << EPOCH_SHIFT;
    return reader->failed ? -1 : (int64_t)(epoch & INT64_MAX) + generations.sum;
}

int64_t db_generation(Db *db, unsigned topics) {
    if (db->driver->is_shared)
        return shared_generation(db, topics);
    int64_t sum = 0;
    for (int i = 0; i < DB_TOPIC_COUNT; i++)
        if (topics & (1U << i))
            sum += db->generations[i];
    return sum;
}

DbCounters db_counters(const Db *db) {
    return (DbCounters){db->commits, db->failed_commits, db->lost_connections};
}

int64_t db_size_bytes(DbConnection *connection) {
    if (sql_is_postgres(connection))
        return sql_integer(connection, "SELECT pg_database_size(current_database())");
    return sql_integer(connection, "PRAGMA page_count") *
           sql_integer(connection, "PRAGMA page_size");
}

bool db_backup(Db *db, const char *path, Error *err) {
    return db_backup_of(db->location, path, err);
}
