/* SQLite behind the Driver interface. */
#include <assert.h>
#include <sqlite3.h>

#include "common/file.h"
#include "common/text.h"
#include "db/migrate.h"

extern const EmbeddedFile SQLITE_MIGRATIONS[];

enum { APPLICATION_ID = 0x4b524253 /* "KRBS" */, BUSY_TIMEOUT_MS = 5000 };

static bool describe_failure(sqlite3 *sqlite, Error *err) {
    int code = sqlite3_errcode(sqlite);
    bool will_pass = code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_BUSY ||
                     code == SQLITE_READONLY;
    return error_set(err, "%s%s", will_pass ? UNAVAILABLE : "database: ", sqlite3_errmsg(sqlite));
}

static void record_failure(const Query *query) {
    Error cause;
    describe_failure(query->connection->link, &cause);
    connection_fail_in(query->connection, &cause, query->sql);
}

static bool run_script(DbConnection *connection, const char *sql, Error *err) {
    return sqlite3_exec(connection->link, sql, NULL, NULL, NULL) == SQLITE_OK ||
           describe_failure(connection->link, err);
}

static bool set_up_for_writing(DbConnection *connection, Error *err) {
    /* FULL, because an acknowledged run must survive a power cut. */
    static const char SETTINGS[] = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                                   "PRAGMA secure_delete = ON; PRAGMA cache_size = -16000;"
                                   "PRAGMA journal_size_limit = 67108864";
    Format format;
    /* Checked first, since choosing a journal writes to the file. A copy stays one plain file. */
    return format_read(connection, &format, err) && run_script(connection, SETTINGS, err) &&
           (connection->kind == FOR_BULK_WRITES ||
            run_script(connection, "PRAGMA journal_mode = WAL", err));
}

/* Its statistics put one lock around every thread's allocations. */
static void configure_library(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static bool open_file(DbConnection *connection, Error *err) {
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_library);
    const char *path = connection->location;
    bool writes = connection->kind == FOR_WRITES || connection->kind == FOR_BULK_WRITES;
    /* SQLite would create it readable by everyone, and gives its log the same mode. */
    bool is_new = writes && !text_equal(path, SQLITE_IN_MEMORY) && !file_exists(AT_FDCWD, path);
    if (is_new && !file_replace(AT_FDCWD, path, "", 0, 0600, err))
        return false;
    sqlite3 *sqlite = NULL;
    int flags = SQLITE_OPEN_NOMUTEX | (writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
    int status = sqlite3_open_v2(path, &sqlite, flags, NULL);
    connection->link = sqlite;
    if (status != SQLITE_OK)
        return error_set(err, "%s", sqlite3_errmsg(sqlite));
    sqlite3_busy_timeout(sqlite, BUSY_TIMEOUT_MS);
    /* Even reading needs the log's index. Left in place, it lets a start on a full disk work. */
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    return !writes || set_up_for_writing(connection, err);
}

static void close_file(DbConnection *connection) {
    for (int slot = 0; slot < STATEMENT_SLOTS; slot++)
        sqlite3_finalize(connection->prepared[slot].statement);
    sqlite3_close(connection->link);
}

static bool is_alive(const DbConnection *connection UNUSED) {
    return true;
}

static bool in_transaction(const DbConnection *connection) {
    return !sqlite3_get_autocommit(connection->link);
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    switch (value->type) {
    case SQL_INTEGER:
    case SQL_BOOLEAN:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQL_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case SQL_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    case SQL_BLOB:
        return sqlite3_bind_blob64(statement, index, value->blob.bytes, value->blob.size,
                                   SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

static void start_query(Query *query, PreparedStatement *prepared, const SqlValue *arguments) {
    sqlite3_stmt *statement = prepared->statement;
    if (!statement)
        sqlite3_prepare_v3(query->connection->link, prepared->sql, -1, SQLITE_PREPARE_PERSISTENT,
                           &statement, NULL);
    query->statement = prepared->statement = statement;
    if (!statement) {
        record_failure(query);
        return;
    }
    assert(!sqlite3_stmt_busy(statement));
    for (int i = 0; arguments[i].type != SQL_END; i++)
        if (bind_value(statement, i + 1, &arguments[i]) != SQLITE_OK)
            record_failure(query);
}

static bool next_row(Query *query) {
    int status = sqlite3_step(query->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        record_failure(query);
    return status == SQLITE_ROW;
}

static int64_t end_query(Query *query) {
    if (sqlite3_reset(query->statement) != SQLITE_OK)
        record_failure(query);
    return sqlite3_changes64(query->connection->link);
}

static int column_count(const Query *query) {
    return sqlite3_column_count(query->statement);
}

static const char *column_name(const Query *query, int column) {
    return sqlite3_column_name(query->statement, column);
}

/* Only one thread uses a connection, so the value needs no protecting. */
static SqlValue column_value(const Query *query, int column) {
    sqlite3_value *value = sqlite3_column_value(query->statement, column);
    switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return sql_from_integer(sqlite3_value_int64(value));
    case SQLITE_FLOAT:
        return sql_from_real(sqlite3_value_double(value));
    case SQLITE_TEXT:
        return sql_from_text((const char *)sqlite3_value_text(value) ?: "");
    case SQLITE_BLOB: {
        const void *bytes = sqlite3_value_blob(value);
        return sql_from_blob((SqlBlob){bytes ? bytes : "", (size_t)sqlite3_value_bytes(value)});
    }
    default:
        return (SqlValue){SQL_NULL};
    }
}

static Format read_format(DbConnection *connection) {
    Format format;
    format.version = sql_integer(connection, "PRAGMA user_version");
    format.is_ours = sql_integer(connection, "PRAGMA application_id") == APPLICATION_ID;
    format.is_empty = sql_integer(connection, "SELECT count(*) FROM sqlite_schema") == 0;
    return format;
}

static bool set_format(DbConnection *connection, long version, Error *err) {
    AUTO_FREE char *script = text_format("PRAGMA application_id = %d; PRAGMA user_version = %ld",
                                         APPLICATION_ID, version);
    return run_script(connection, script, err);
}

static void load_table(DbConnection *connection, const Table *table, Query *rows) {
    AUTO(buffer_free) Buffer marks = {0};
    for (int i = 0; i < table->column_count; i++)
        buffer_append_text(&marks, i ? ", ?" : "?");
    const char *insert = connection_format_sql(connection, "INSERT INTO %s (%s) VALUES (%s)",
                                               table->name, table->columns, marks.data);
    AUTO_FREE SqlValue *values = memory_zeroed(table->column_count + 1, sizeof *values);
    while (!connection->failed && query_next(rows)) {
        for (int i = 0; i < table->column_count; i++)
            values[i] = query_value(rows, i);
        query_run(query_start(connection, insert, values));
    }
}

static int64_t last_id(DbConnection *connection, const Table *table) {
    return sql_integer(connection, "SELECT seq FROM sqlite_sequence WHERE name = ?1", table->name);
}

static void set_last_id(DbConnection *connection, const Table *table, int64_t id) {
    if (!table->counts_ids)
        return;
    sql_run(connection, "DELETE FROM sqlite_sequence WHERE name = ?1", table->name);
    sql_run(connection, "INSERT INTO sqlite_sequence VALUES (?1, ?2)", table->name, id);
}

static bool scrub(DbConnection *connection) {
    return sqlite3_wal_checkpoint_v2(connection->link, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                     NULL) == SQLITE_OK;
}

const Driver SQLITE_DRIVER = {
    .migrations = SQLITE_MIGRATIONS,
    .begin_read = "BEGIN",
    .begin_write = "BEGIN IMMEDIATE",
    .connect = open_file,
    .hang_up = close_file,
    .is_alive = is_alive,
    .in_transaction = in_transaction,
    .script = run_script,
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
    .scrub = scrub,
};
