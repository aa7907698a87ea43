#include "db/sql.h"

#include <assert.h>
#include <string.h>

#include "common/text.h"
#include "db/connection.h"

static void record_failure(DbConnection *connection, const char *sql) {
    if (!connection->failed)
        error_format(&connection->failure, "database: %s, in: %.80s",
                     sqlite3_errmsg(connection->sqlite), sql);
    connection->failed = true;
}

static sqlite3_stmt *prepare(DbConnection *connection, const char *sql) {
    size_t slot = (uintptr_t)sql / 8 % STATEMENT_SLOTS;
    for (int probes = 0; connection->prepared[slot].sql; probes++) {
        if (connection->prepared[slot].sql == sql)
            return connection->prepared[slot].statement;
        assert(probes < STATEMENT_SLOTS);
        slot = (slot + 1) % STATEMENT_SLOTS;
    }
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v3(connection->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL);
    if (statement)
        connection->prepared[slot] = (PreparedStatement){sql, statement};
    else
        record_failure(connection, sql);
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    switch (value->type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQL_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case SQL_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, index, value->blob.bytes, value->blob.size,
                                   SQLITE_STATIC);
    }
}

Query query_start(DbConnection *connection, const char *sql, const SqlValue *arguments) {
    Query query = {connection, connection->failed ? NULL : prepare(connection, sql)};
    if (!query.statement)
        return query;
    assert(!sqlite3_stmt_busy(query.statement));
    for (int i = 0; arguments[i].type != SQL_END; i++)
        if (bind_value(query.statement, i + 1, &arguments[i]) != SQLITE_OK)
            record_failure(connection, sql);
    return query;
}

bool query_next(Query *query) {
    if (!query->statement || query->connection->failed)
        return false;
    int status = sqlite3_step(query->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        record_failure(query->connection, sqlite3_sql(query->statement));
    return status == SQLITE_ROW;
}

void query_end(Query *query) {
    if (query->statement && sqlite3_reset(query->statement) != SQLITE_OK)
        record_failure(query->connection, sqlite3_sql(query->statement));
    query->statement = NULL;
}

int64_t query_integer(const Query *query, int column) {
    return sqlite3_column_int64(query->statement, column);
}

const char *query_text(const Query *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    return text ? text : "";
}

SqlBlob query_blob(const Query *query, int column) {
    const void *bytes = sqlite3_column_blob(query->statement, column);
    return (SqlBlob){bytes, (size_t)sqlite3_column_bytes(query->statement, column)};
}

int64_t query_run(Query query) {
    query_next(&query);
    query_end(&query);
    return query.connection->failed ? 0 : sqlite3_changes64(query.connection->sqlite);
}

int64_t query_first_integer(Query query) {
    int64_t value = query_next(&query) ? query_integer(&query, 0) : 0;
    query_end(&query);
    return value;
}

static json_t *column_json(const Query *query, int column, const char *suffix) {
    int type = sqlite3_column_type(query->statement, column);
    if (text_equal(suffix, ":bool"))
        return json_boolean(query_integer(query, column));
    if (type == SQLITE_NULL)
        return json_null();
    if (text_equal(suffix, ":json"))
        return json_loads(query_text(query, column), JSON_DECODE_ANY, NULL);
    if (type == SQLITE_INTEGER)
        return json_integer(query_integer(query, column));
    if (type == SQLITE_FLOAT)
        return json_real(sqlite3_column_double(query->statement, column));
    return json_string(query_text(query, column));
}

static json_t *row_object(const Query *query) {
    json_t *object = json_object();
    for (int column = 0; column < sqlite3_column_count(query->statement); column++) {
        const char *name = sqlite3_column_name(query->statement, column);
        const char *suffix = strchrnul(name, ':');
        json_t *value = column_json(query, column, suffix);
        json_object_setn_new_nocheck(object, name, suffix - name, value ? value : json_null());
    }
    return object;
}

json_t *query_all_objects(Query query) {
    json_t *rows = json_array();
    while (query_next(&query))
        json_array_append_new(rows, row_object(&query));
    query_end(&query);
    return rows;
}

json_t *query_first_object(Query query) {
    json_t *row = query_next(&query) ? row_object(&query) : NULL;
    query_end(&query);
    return row;
}
