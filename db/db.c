#include "db/db.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/embedded.h"
#include "common/file.h"
#include "common/text.h"
#include "db/connection.h"
#include "db/sql.h"

/* db/migrations/NNNN_name.sql, in order. The file's user_version is the last number applied. */
extern const EmbeddedFile MIGRATIONS[];

enum { APPLICATION_ID = 0x4b524253 }; /* "KRBS" */

static long migration_number(const EmbeddedFile *migration) {
    return strtol(migration->name, NULL, 10);
}

static bool check_version(DbConnection *connection, Error *err) {
    long newest = 0;
    for (const EmbeddedFile *migration = MIGRATIONS; migration->name; migration++)
        newest = migration_number(migration);
    long version = sql_integer(connection, "PRAGMA user_version");
    bool ours = sql_integer(connection, "PRAGMA application_id") == APPLICATION_ID;
    bool empty = sql_integer(connection, "SELECT count(*) FROM sqlite_schema") == 0;
    if (connection->failed)
        return error_set(err, "it is damaged or not a database; restore a backup");
    if (!ours && !empty)
        return error_set(err, "it is another program's database");
    if (version > newest)
        return error_set(err,
                         "it has format %ld and this program knows up to %ld; "
                         "run the newer kerbside-webd that wrote it",
                         version, newest);
    return true;
}

static bool migrate(DbConnection *connection, Error *err) {
    long version = sql_integer(connection, "PRAGMA user_version");
    for (const EmbeddedFile *migration = MIGRATIONS; migration->name; migration++) {
        if (migration_number(migration) <= version)
            continue;
        AUTO_FREE char *script = text_format(
            "BEGIN IMMEDIATE; %s\nPRAGMA application_id = %d; PRAGMA user_version = %ld; COMMIT",
            migration->bytes, APPLICATION_ID, migration_number(migration));
        if (!connection_script(connection, script, err))
            return error_wrap(err, "applying %s", migration->name);
    }
    return connection_check(connection, err);
}

static bool open_for_writing(const char *path, DbConnection **out, Error *err) {
    /* FULL, because an acknowledged run must survive a power cut. */
    static const char SETTINGS[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                   "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                                   "PRAGMA cache_size = -16000;"
                                   "PRAGMA journal_size_limit = 67108864";
    /* SQLite would create it readable by everyone, and gives its log the same mode. */
    if (!file_exists(AT_FDCWD, path) && !file_replace(AT_FDCWD, path, "", 0, 0600, err))
        return false;
    return connection_open(path, SQLITE_OPEN_READWRITE, out, err) && check_version(*out, err) &&
           connection_script(*out, SETTINGS, err) && migrate(*out, err);
}

static void close_reader(void *reader) {
    DbConnection *connection = reader;
    connection_close(&connection);
}

bool db_open(const char *path, Db **out, Error *err) {
    /* Its statistics put one lock around every thread's allocations. */
    if (sqlite3_memory_highwater(0) == 0)
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    AUTO(connection_close) DbConnection *connection = NULL;
    if (!open_for_writing(path, &connection, err))
        return error_wrap(err, "opening %s", path);
    Db *db = memory_zeroed(1, sizeof *db);
    db->path = text_copy(path);
    pthread_key_create(&db->reader_key, close_reader);
    db->writer = writer_start(db, STEAL(connection));
    *out = db;
    return true;
}

void db_close(Db **db) {
    if (!*db)
        return;
    close_reader(pthread_getspecific((*db)->reader_key));
    pthread_key_delete((*db)->reader_key);
    writer_stop((*db)->writer);
    free((*db)->path);
    free(STEAL(*db));
}

/* A reader that cannot open still has to carry its failure to db_read_end(). */
static DbConnection *open_reader(const Db *db) {
    DbConnection *reader = NULL;
    Error err;
    if (connection_open(db->path, SQLITE_OPEN_READONLY, &reader, &err))
        return reader;
    reader = memory_zeroed(1, sizeof *reader);
    reader->failed = true;
    reader->failure = err;
    return reader;
}

DbConnection *db_read(Db *db) {
    DbConnection *reader = pthread_getspecific(db->reader_key);
    if (!reader) {
        reader = open_reader(db);
        pthread_setspecific(db->reader_key, reader);
    }
    if (reader->sqlite && sqlite3_get_autocommit(reader->sqlite))
        sql_run(reader, "BEGIN");
    return reader;
}

bool db_read_end(Db *db, Error *err) {
    DbConnection *reader = pthread_getspecific(db->reader_key);
    if (!reader)
        return true;
    bool sound = connection_check(reader, err);
    if (!reader->sqlite) {
        close_reader(reader);
        pthread_setspecific(db->reader_key, NULL);
    } else if (!sqlite3_get_autocommit(reader->sqlite)) {
        sql_run(reader, "ROLLBACK");
    }
    return sound;
}

int64_t db_generation(Db *db, unsigned topics) {
    int64_t sum = 0;
    for (int i = 0; i < DB_TOPIC_COUNT; i++)
        if (topics & (1U << i))
            sum += db->generations[i];
    return sum;
}

static bool sync_path(const char *path, Error *err) {
    AUTO(fd_close) int fd = open(path, O_RDONLY | O_CLOEXEC);
    return (fd >= 0 && fsync(fd) == 0) || error_set(err, "syncing %s: %m", path);
}

static bool copy_into(const Db *db, const char *path, Error *err) {
    AUTO(connection_close) DbConnection *connection = NULL;
    if (!file_replace(AT_FDCWD, path, "", 0, 0600, err) ||
        !connection_open(db->path, SQLITE_OPEN_READONLY, &connection, err))
        return false;
    sql_run(connection, "VACUUM INTO ?1", path);
    return connection_check(connection, err) && sync_path(path, err);
}

bool db_backup(Db *db, const char *path, Error *err) {
    if (file_exists(AT_FDCWD, path))
        return error_set(err, "%s exists; name a new file", path);
    AUTO_FREE char *partial = text_format("%s.partial", path);
    AUTO_FREE char *folder = path_parent(path);
    if (copy_into(db, partial, err) && (rename(partial, path) == 0 || error_set(err, "%m")))
        return sync_path(folder, err);
    unlink(partial);
    return error_wrap(err, "backing up to %s", path);
}
