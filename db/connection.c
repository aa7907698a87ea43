#include "db/connection.h"

#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/text.h"

DbConnection *connection_new(const char *location, ConnectionKind kind) {
    DbConnection *connection = memory_zeroed(1, sizeof *connection);
    connection->driver = db_location_is_shared(location) ? &POSTGRES_DRIVER : &SQLITE_DRIVER;
    connection->location = text_copy(location);
    connection->kind = kind;
    return connection;
}

static void hang_up(DbConnection *connection) {
    if (connection->link)
        connection->driver->hang_up(connection);
    connection->link = NULL;
    memset(connection->prepared, 0, sizeof connection->prepared);
}

static bool dial(DbConnection *connection, Error *err) {
    if (connection->driver->connect(connection, err))
        return true;
    hang_up(connection);
    return false;
}

bool connection_open(const char *location, ConnectionKind kind, DbConnection **out, Error *err) {
    *out = connection_new(location, kind);
    return dial(*out, err);
}

void connection_close(DbConnection **connection) {
    if (!*connection)
        return;
    hang_up(*connection);
    arena_free(&(*connection)->statement_texts);
    free((*connection)->location);
    free(STEAL(*connection));
}

static void resume(Db *db, DbConnection *connection, bool may_dial, FirstStep *first,
                   void *context) {
    if (connection->link) {
        first(connection, context);
        if (connection->driver->is_alive(connection))
            return;
        db->lost_connections++;
        hang_up(connection);
        connection->failed = false;
    }
    Error err;
    if (!may_dial) {
        error_format(&err, UNREACHABLE);
        connection_fail(connection, &err);
    } else if (dial(connection, &err)) {
        first(connection, context);
    } else {
        db->unreachable = db->driver->is_shared;
        connection_fail(connection, &err);
    }
}

void connection_resume(Db *db, DbConnection *connection, FirstStep *first, void *context) {
    if (!connection->failed)
        resume(db, connection, !db->unreachable, first, context);
}

static void ping(DbConnection *connection, void *context UNUSED) {
    sql_run(connection, "SELECT 1");
}

void connection_probe(Db *db, DbConnection *connection) {
    Error ignored;
    resume(db, connection, true, ping, NULL);
    db->unreachable = !connection_check(connection, &ignored);
}

bool connection_script(DbConnection *connection, const char *sql, Error *err) {
    return connection->link ? connection->driver->script(connection, sql, err)
                            : error_set(err, UNAVAILABLE "there is no connection");
}

bool connection_in_transaction(const DbConnection *connection) {
    return connection->link && connection->driver->in_transaction(connection);
}

void connection_fail(DbConnection *connection, const Error *err) {
    if (!connection->failed)
        connection->failure = *err;
    connection->failed = true;
}

void connection_fail_in(DbConnection *connection, const Error *cause, const char *sql) {
    Error err;
    error_format(&err, "%s, in: %.80s", cause->message, sql);
    connection_fail(connection, &err);
}

bool connection_check(DbConnection *connection, Error *err) {
    if (!connection->failed)
        return true;
    connection->failed = false;
    *err = connection->failure;
    return false;
}

const char *connection_format_sql(DbConnection *connection, const char *format, ...) {
    AUTO(buffer_free) Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return arena_copy_text(&connection->statement_texts, text.data);
}
