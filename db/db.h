/* The database: any number of readers, one writer.
 *
 * Operations take a DbConnection and return their result directly. The first failure sticks to the
 * connection: later operations do nothing and find nothing, and db_read_end() or db_write()
 * reports it. So check that one result before acting on what was read. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/unused.h"

typedef struct Db Db;
typedef struct DbConnection DbConnection;

/* Creates or migrates the file. A file from a newer version is refused untouched. */
bool db_open(const char *path, Db **out, Error *err);
/* Other threads that have read must have ended. */
void db_close(Db **db);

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
/* Rises after every commit that touched one of `topics`. Costs no query. */
int64_t db_generation(Db *db, unsigned topics);

/* Writes a consistent copy to a new file while reads and writes go on. */
bool db_backup(Db *db, const char *path, Error *err);
