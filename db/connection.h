/* What db/'s own plumbing shares: connections, the drivers behind them, and the writer's queue. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "common/arena.h"
#include "common/embedded.h"
#include "db/sql.h"

enum { STATEMENT_SLOTS = 512, DB_TOPIC_COUNT = 2 };

/* The bulk kinds are for migrating, copying and checking. They have no time limits, and they
 * receive rows one at a time, so their queries cannot be nested. */
typedef enum { FOR_READS, FOR_WRITES, FOR_CLAIMS, FOR_BULK_READS, FOR_BULK_WRITES } ConnectionKind;

typedef struct {
    const char *sql;
    void *statement; /* the driver's; NULL until it is prepared */
} PreparedStatement;

typedef struct {
    bool is_empty, is_ours;
    long version;
} Format;

/* A table, as the SQLite schema describes it. The lists are separated by commas. */
typedef struct {
    const char *name, *columns, *key;
    int column_count;
    bool counts_ids; /* it never gives out an id twice */
} Table;

/* One kind of database. Functions without an Error record failures on the connection. */
typedef struct {
    bool is_shared; /* other processes may be writing */
    /* NNNN_name.sql, in order. A database's format is the last number applied. */
    const EmbeddedFile *migrations;
    const char *begin_read, *begin_write;

    /* Sets connection->link, even if it then fails. */
    bool (*connect)(DbConnection *connection, Error *err);
    void (*hang_up)(DbConnection *connection);
    bool (*is_alive)(const DbConnection *connection);
    bool (*in_transaction)(const DbConnection *connection);
    bool (*script)(DbConnection *connection, const char *sql, Error *err);

    void (*start)(Query *query, PreparedStatement *prepared, const SqlValue *arguments);
    bool (*next)(Query *query);
    int64_t (*end)(Query *query); /* gives the number of rows changed */
    int (*column_count)(const Query *query);
    const char *(*column_name)(const Query *query, int column);
    SqlValue (*column)(const Query *query, int column);

    Format (*format)(DbConnection *connection);
    bool (*set_format)(DbConnection *connection, long version, Error *err);
    /* Inserts all that `rows`, a query of another connection, gives. */
    void (*load)(DbConnection *connection, const Table *table, Query *rows);
    int64_t (*last_id)(DbConnection *connection, const Table *table);
    void (*set_last_id)(DbConnection *connection, const Table *table, int64_t id);
    /* Optional. Empties the log of deleted bytes; false if a reader is in the way. */
    bool (*scrub)(DbConnection *connection);
} Driver;

extern const Driver SQLITE_DRIVER, POSTGRES_DRIVER;

#define SQLITE_IN_MEMORY ":memory:"

struct DbConnection {
    const Driver *driver;
    char *location; /* a path, or a URL that may hold a password */
    ConnectionKind kind;
    void *link; /* the driver's; NULL while not connected */
    PreparedStatement prepared[STATEMENT_SLOTS];
    Arena statement_texts;
    bool failed;
    Error failure;
    unsigned touched_topics;
    bool scrub_wanted;
};

typedef struct Writer Writer;

struct Db {
    const Driver *driver;
    char *location;
    pthread_key_t reader_key;
    Writer *writer;
    DbConnection *claimer;
    /* Set when a shared database cannot be reached. Only the writer then keeps trying, so that no
     * request waits for a connection to time out. */
    atomic_bool unreachable;
    _Atomic int64_t generations[DB_TOPIC_COUNT];
    _Atomic int64_t commits, failed_commits, lost_connections;
};

/* Not yet connected. */
DbConnection *connection_new(const char *location, ConnectionKind kind);
bool connection_open(const char *location, ConnectionKind kind, DbConnection **out, Error *err);
void connection_close(DbConnection **connection);

/* Runs `first`, the start of some work, after connecting if need be. A connection is found to have
 * died only by using it, so `first` may run twice. */
typedef void FirstStep(DbConnection *connection, void *context);
void connection_resume(Db *db, DbConnection *connection, FirstStep *first, void *context);
/* Clears db->unreachable if the database answers. */
void connection_probe(Db *db, DbConnection *connection);

/* Runs statements that take no arguments, even after a failure. */
bool connection_script(DbConnection *connection, const char *sql, Error *err);
bool connection_in_transaction(const DbConnection *connection);
/* Makes `err` stick, unless an earlier failure has. */
void connection_fail(DbConnection *connection, const Error *err);
/* The same for a statement that failed. */
void connection_fail_in(DbConnection *connection, const Error *cause, const char *sql);
/* Reports the failure that stuck, if any, and clears it. */
bool connection_check(DbConnection *connection, Error *err);

/* Text for query_start() that is put together while running. It lasts as long as the connection. */
const char *connection_format_sql(DbConnection *connection, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* How a failure that will pass begins. See db_error_is_temporary(). */
#define UNAVAILABLE "the database is unavailable: "
#define UNREACHABLE UNAVAILABLE "it did not answer when it was last tried"

/* Takes over `connection`. */
Writer *writer_start(Db *db, DbConnection *connection);
void writer_stop(Writer *writer);
