/* PostgreSQL behind the Driver interface. */
#include <stdio.h>
#include <stdlib.h>

#include "common/text.h"
#include "db/postgres/dialect.h"
#include "db/postgres/link.h"
#include "db/postgres/values.h"

extern const EmbeddedFile POSTGRES_MIGRATIONS[];

enum { BINARY_RESULTS = 1, COPY_CHUNK_BYTES = 1 << 16 };

static bool check_result(DbConnection *connection, const PGresult *result, const char *sql) {
    Error cause;
    if (link_succeeded(connection->link, result, &cause))
        return true;
    connection_fail_in(connection, &cause, sql);
    return false;
}

static bool in_transaction(const DbConnection *connection) {
    const Link *link = connection->link;
    return link_is_alive(connection) && PQtransactionStatus(link->session) != PQTRANS_IDLE;
}

static bool streams(const DbConnection *connection) {
    return connection->kind == FOR_BULK_READS || connection->kind == FOR_BULK_WRITES;
}

static bool prepare(DbConnection *connection, PreparedStatement *prepared, const char *name,
                    const Parameters *parameters) {
    Link *link = connection->link;
    AUTO_FREE char *sql = dialect_translate(prepared->sql);
    bool sent = link_is_alive(connection) &&
                PQsendPrepare(link->session, name, sql, parameters->count, parameters->types);
    AUTO(result_clear) PGresult *result = sent ? link_last_result(link) : NULL;
    if (check_result(connection, result, prepared->sql))
        prepared->statement = link;
    return prepared->statement;
}

static void start_query(Query *query, PreparedStatement *prepared, const SqlValue *arguments) {
    DbConnection *connection = query->connection;
    Link *link = connection->link;
    AUTO(parameters_free) Parameters parameters = {0};
    parameters_fill(&parameters, arguments);
    char name[24];
    snprintf(name, sizeof name, "s%td", prepared - connection->prepared);
    if (!prepared->statement && !prepare(connection, prepared, name, &parameters))
        return;
    if (link_is_alive(connection) &&
        PQsendQueryPrepared(link->session, name, parameters.count, parameters.values,
                            parameters.sizes, parameters.formats, BINARY_RESULTS))
        query->statement = streams(connection) && PQsetSingleRowMode(link->session)
                               ? link_next_result(link)
                               : link_last_result(link);
    query->row = -1;
    check_result(connection, query->statement, query->sql);
}

static bool next_row(Query *query) {
    if (++query->row < PQntuples(query->statement))
        return true;
    if (PQresultStatus(query->statement) != PGRES_SINGLE_TUPLE)
        return false;
    PQclear(query->statement);
    query->statement = link_next_result(query->connection->link);
    query->row = 0;
    return check_result(query->connection, query->statement, query->sql) &&
           PQntuples(query->statement) > 0;
}

static int64_t end_query(Query *query) {
    AUTO(result_clear) PGresult *result = query->statement;
    AUTO(result_clear)
    PGresult *unread =
        streams(query->connection) ? link_last_result(query->connection->link) : NULL;
    if (unread)
        check_result(query->connection, unread, query->sql);
    return strtoll(PQcmdTuples(unread ? unread : result), NULL, 10);
}

static int column_count(const Query *query) {
    return PQnfields(query->statement);
}

static const char *column_name(const Query *query, int column) {
    return PQfname(query->statement, column);
}

static SqlValue column_value(const Query *query, int column) {
    return value_in_result(query->statement, query->row, column);
}

static Format read_format(DbConnection *connection) {
    Format format = {0};
    format.is_empty = !sql_integer(
        connection, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema");
    format.is_ours =
        sql_integer(connection, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema"
                                " AND tablename = 'kerbside_format'");
    if (format.is_ours)
        format.version = sql_integer(connection, "SELECT version FROM kerbside_format");
    return format;
}

static bool set_format(DbConnection *connection, long version, Error *err) {
    sql_run(connection, "UPDATE kerbside_format SET version = ?1", version);
    return connection_check(connection, err);
}

static bool send_rows(PGconn *session, const Table *table, Query *rows) {
    AUTO(buffer_free) Buffer chunk = {0};
    while (query_next(rows)) {
        for (int i = 0; i < table->column_count; i++) {
            value_append_for_copy(&chunk, query_value(rows, i));
            buffer_append_text(&chunk, i + 1 < table->column_count ? "\t" : "\n");
        }
        if (chunk.size < COPY_CHUNK_BYTES)
            continue;
        if (PQputCopyData(session, chunk.data, (int)chunk.size) != 1)
            return false;
        buffer_truncate(&chunk, 0);
    }
    return PQputCopyData(session, buffer_text(&chunk), (int)chunk.size) == 1;
}

static void load_table(DbConnection *connection, const Table *table, Query *rows) {
    Link *link = connection->link;
    AUTO_FREE char *copy = text_format("COPY %s (%s) FROM STDIN", table->name, table->columns);
    Error err;
    if (!link_script(connection, copy, &err)) {
        connection_fail(connection, &err);
        return;
    }
    bool sent = send_rows(link->session, table, rows);
    PQputCopyEnd(link->session, sent ? NULL : "the rows could not be sent");
    AUTO(result_clear) PGresult *result = link_last_result(link);
    if (check_result(connection, result, copy))
        query_run(query_start(connection,
                              connection_format_sql(connection, "ANALYZE %s", table->name),
                              SQL_NO_ARGUMENTS));
}

static int64_t last_id(DbConnection *connection, const Table *table) {
    return sql_integer(connection,
                       "SELECT pg_sequence_last_value(pg_get_serial_sequence(?1, 'id')::regclass)",
                       table->name);
}

static void set_last_id(DbConnection *connection, const Table *table, int64_t id) {
    sql_run(connection, "SELECT setval(pg_get_serial_sequence(?1, 'id'), ?2)", table->name, id);
}

const Driver POSTGRES_DRIVER = {
    .is_shared = true,
    .migrations = POSTGRES_MIGRATIONS,
    .begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    /* Writers take turns, as on SQLite: ids follow the order of receipt, and ranks are counted. */
    .begin_write = "BEGIN; SELECT pg_advisory_xact_lock(" LOCK_SPACE ", 0)",
    .connect = link_connect,
    .hang_up = link_hang_up,
    .is_alive = link_is_alive,
    .in_transaction = in_transaction,
    .script = link_script,
    .start = start_query,
    .next = next_row,
    .end = end_query,
    .column_count = column_count,
    .column_name = column_name,
    .column = column_value,
    .format = read_format,
    .set_format = set_format,
    .load = load_table,
    .last_id = last_id,
    .set_last_id = set_last_id,
};
