/* The database: any number of readers, one writer. It is a SQLite file, or a PostgreSQL database
 * that several processes share, whose writers then take turns.
 *
 * Operations take a DbConnection and return their result directly. The first failure sticks to the
 * connection: later operations do nothing and find nothing, and db_read_end() or db_write()
 * reports it. So check that one result before acting on what was read. */
#pragma once

#include <limits.h>
#include <stdint.h>

#include "common/error.h"
#include "common/unused.h"

typedef struct Db Db;
typedef struct DbConnection DbConnection;

typedef struct {
    const char *location;      /* a path, or postgresql://... */
    const char *backup_folder; /* for the backup before a migration; NULL means beside the file */
    bool skips_backup;
} DbDef;

typedef struct {
    long from, to; /* formats; 0 if there was nothing to migrate */
    char backup[PATH_MAX];
} DbUpgrade;

/* Creates the tables, or backs up and migrates them. A newer format is refused untouched. */
bool db_connect(const DbDef *def, Db **out, DbUpgrade *upgrade, Error *err);
/* Other threads that have read must have ended. */
void db_close(Db **db);

/* Whether other processes may be writing too. */
bool db_is_shared(const Db *db);
bool db_location_is_shared(const char *location);
/* A location can hold a password, so messages use its name. */
const char *db_location_name(const char *location);

/* Whether the cause is a lost connection, a full disk or a long lock, so that trying later may
 * work. Connections are made again by themselves. */
bool db_error_is_temporary(const Error *err);

/* The calling thread's read-only connection, on a snapshot that lasts until db_read_end(). */
DbConnection *db_read(Db *db);
bool db_read_end(Db *db, Error *err);

/* Runs `change` on the writer's thread, whole or not at all, and returns once it is on disk.
 * Changes that wait together share one commit. Ends the calling thread's snapshot.
 * This blocks, so event threads must not call it. */
typedef bool DbChange(DbConnection *connection, void *context, Error *err);
bool db_write(Db *db, DbChange *change, void *context, Error *err);

/* Makes the current change also empty the write-ahead log, where deleted bytes would linger. */
void db_scrub_after_commit(DbConnection *connection);

/* What cached replies can depend on. A change calls db_touch() for the topics that it alters. */
typedef enum { DB_TOPIC_SCORES = 1, DB_TOPIC_RELEASES = 2 } DbTopic;
void db_touch(DbConnection *connection, DbTopic topic);
/* Rises after every commit that touched one of `topics`, in any process. Costs no query unless the
 * database is shared; if that fails it gives -1, and the failure sticks to db_read(). */
int64_t db_generation(Db *db, unsigned topics);

typedef struct {
    int64_t commits, failed_commits, lost_connections;
} DbCounters;

DbCounters db_counters(const Db *db);
int64_t db_size_bytes(DbConnection *connection);

/* Writes a consistent copy to a new file while reads and writes go on. */
bool db_backup(Db *db, const char *path, Error *err);
