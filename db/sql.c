#include "db/sql.h"

#include <assert.h>
#include <string.h>

#include "common/text.h"
#include "db/connection.h"

bool sql_is_postgres(const DbConnection *connection) {
    return connection->driver == &POSTGRES_DRIVER;
}

static PreparedStatement *slot_for(DbConnection *connection, const char *sql) {
    size_t slot = (uintptr_t)sql / 8 % STATEMENT_SLOTS;
    for (int probes = 0; connection->prepared[slot].sql; probes++) {
        if (connection->prepared[slot].sql == sql)
            break;
        assert(probes < STATEMENT_SLOTS);
        slot = (slot + 1) % STATEMENT_SLOTS;
    }
    connection->prepared[slot].sql = sql;
    return &connection->prepared[slot];
}

Query query_start(DbConnection *connection, const char *sql, const SqlValue *arguments) {
    Query query = {connection, sql};
    if (!connection->link)
        connection_fail(connection, &(Error){UNAVAILABLE "there is no connection"});
    if (!connection->failed)
        connection->driver->start(&query, slot_for(connection, sql), arguments);
    return query;
}

bool query_next(Query *query) {
    return query->statement && !query->connection->failed && query->connection->driver->next(query);
}

static int64_t finish(Query *query) {
    int64_t changed = query->statement ? query->connection->driver->end(query) : 0;
    query->statement = NULL;
    return query->connection->failed ? 0 : changed;
}

void query_end(Query *query) {
    finish(query);
}

SqlValue query_value(const Query *query, int column) {
    return query->connection->driver->column(query, column);
}

int64_t query_integer(const Query *query, int column) {
    SqlValue value = query_value(query, column);
    return value.type == SQL_INTEGER ? value.integer : 0;
}

const char *query_text(const Query *query, int column) {
    SqlValue value = query_value(query, column);
    return value.type == SQL_TEXT ? value.text : "";
}

SqlBlob query_blob(const Query *query, int column) {
    SqlValue value = query_value(query, column);
    return value.type == SQL_BLOB ? value.blob : (SqlBlob){""};
}

int64_t query_run(Query query) {
    query_next(&query);
    return finish(&query);
}

int64_t query_first_integer(Query query) {
    int64_t value = query_next(&query) ? query_integer(&query, 0) : 0;
    query_end(&query);
    return value;
}

static json_t *value_json(SqlValue value, const char *suffix) {
    if (*suffix && text_equal(suffix, ":bool"))
        return json_boolean(value.type == SQL_INTEGER && value.integer);
    switch (value.type) {
    case SQL_INTEGER:
        return json_integer(value.integer);
    case SQL_REAL:
        return json_real(value.real);
    case SQL_TEXT:
        return *suffix ? json_loads(value.text, JSON_DECODE_ANY, NULL) : json_string(value.text);
    default:
        return NULL;
    }
}

static json_t *row_object(const Query *query) {
    const Driver *driver = query->connection->driver;
    json_t *object = json_object();
    for (int column = 0, count = driver->column_count(query); column < count; column++) {
        const char *name = driver->column_name(query, column);
        const char *suffix = strchrnul(name, ':');
        json_t *value = value_json(driver->column(query, column), suffix);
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
