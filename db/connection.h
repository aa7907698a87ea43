/* What db/'s own plumbing shares: the SQLite connections and the writer's queue. */
#pragma once

#include <pthread.h>
#include <sqlite3.h>
#include <stdatomic.h>

#include "db/db.h"

enum { STATEMENT_SLOTS = 512, DB_TOPIC_COUNT = 2 };

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} PreparedStatement;

struct DbConnection {
    sqlite3 *sqlite;
    PreparedStatement prepared[STATEMENT_SLOTS];
    bool failed;
    Error failure;
    unsigned touched_topics;
    bool scrub_wanted;
};

typedef struct Writer Writer;

struct Db {
    char *path;
    pthread_key_t reader_key;
    Writer *writer;
    _Atomic int64_t generations[DB_TOPIC_COUNT];
};

bool connection_open(const char *path, int flags, DbConnection **out, Error *err);
void connection_close(DbConnection **connection);
/* Runs statements that take no arguments, even after a failure. */
bool connection_script(DbConnection *connection, const char *sql, Error *err);
/* Reports the failure that stuck, if any, and clears it. */
bool connection_check(DbConnection *connection, Error *err);

/* Takes over `connection`. */
Writer *writer_start(Db *db, DbConnection *connection);
void writer_stop(Writer *writer);
