#include "db/copy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/file.h"
#include "common/hash.h"
#include "common/text.h"
#include "db/migrate.h"
#include "db/rows.h"

/* The tables of a format, each after those that it refers to. */
static bool list_tables(long version, json_t **tables, Error *err) {
    AUTO(connection_close) DbConnection *model = NULL;
    if (!connection_open(SQLITE_IN_MEMORY, FOR_BULK_WRITES, &model, err) ||
        !format_raise(model, 0, version, err))
        return false;
    *tables = sql_objects(
        model,
        "SELECT name, sql LIKE '%AUTOINCREMENT%' AS 'counts_ids:bool',"
        " (SELECT count(*) FROM pragma_table_info(s.name)) AS column_count,"
        " (SELECT group_concat(name) FROM pragma_table_info(s.name)) AS columns,"
        " (SELECT group_concat(name) FROM"
        "  (SELECT name FROM pragma_table_info(s.name) WHERE pk ORDER BY pk)) AS key"
        " FROM sqlite_schema s WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid");
    return connection_check(model, err);
}

static Table table_of(const json_t *row) {
    return (Table){json_text_at(row, "name", ""), json_text_at(row, "columns", ""),
                   json_text_at(row, "key", ""), (int)row_integer(row, "column_count"),
                   row_flag(row, "counts_ids")};
}

/* SQLite keeps a row of zeros for each deleted account, which no copy needs. */
static Query select_all(DbConnection *connection, const Table *table) {
    const char *filter = text_equal(table->name, "identities")
                             ? "WHERE EXISTS (SELECT 1 FROM accounts WHERE id = account)"
                             : "";
    return query_start(connection,
                       connection_format_sql(connection, "SELECT %s FROM %s %s ORDER BY %s",
                                             table->columns, table->name, filter, table->key),
                       SQL_NO_ARGUMENTS);
}

static void hash_value(Hasher *hasher, SqlValue value) {
    SqlBlob bytes = {&value.integer, value.type == SQL_NULL ? 0 : sizeof value.integer};
    if (value.type == SQL_TEXT)
        bytes = (SqlBlob){value.text, strlen(value.text)};
    else if (value.type == SQL_BLOB)
        bytes = value.blob;
    const size_t heading[] = {value.type, bytes.size};
    hasher_add(hasher, heading, sizeof heading);
    hasher_add(hasher, bytes.bytes, bytes.size);
}

typedef struct {
    int64_t rows;
    Sha256 hash;
} Digest;

static Digest digest_of(DbConnection *connection, const Table *table) {
    Digest digest = {0};
    AUTO(hasher_free) Hasher hasher = hasher_start(HASH_SHA256);
    AUTO(query_end) Query query = select_all(connection, table);
    for (; query_next(&query); digest.rows++)
        for (int i = 0; i < table->column_count; i++)
            hash_value(&hasher, query_value(&query, i));
    hasher_finish(&hasher, digest.hash.bytes);
    return digest;
}

/* The audit log names accounts and runs by id, so those of deleted ones must stay unused. */
static void copy_last_id(DbConnection *from, DbConnection *to, const Table *table) {
    if (!text_equal(table->key, "id"))
        return;
    const char *sql = connection_format_sql(from, "SELECT max(id) FROM %s", table->name);
    int64_t highest = query_first_integer(query_start(from, sql, SQL_NO_ARGUMENTS));
    int64_t last_given = from->driver->last_id(from, table);
    if (highest || last_given)
        to->driver->set_last_id(to, table, MAX(highest, last_given));
}

static bool copy_table(DbConnection *from, DbConnection *to, const Table *table, int64_t *rows,
                       Error *err) {
    Query all = select_all(from, table);
    to->driver->load(to, table, &all);
    query_end(&all);
    copy_last_id(from, to, table);
    Digest original = digest_of(from, table), copy = digest_of(to, table);
    *rows += copy.rows;
    return connection_check(from, err) && connection_check(to, err) &&
           (sha256_equal(&original.hash, &copy.hash) ||
            error_set(err, "the copy reads back differently"));
}

static bool open_source(const char *location, DbConnection **out, Format *format, Error *err) {
    if (connection_open(location, FOR_BULK_READS, out, err) &&
        connection_script(*out, (*out)->driver->begin_read, err) &&
        format_read(*out, format, err) && (!format->is_empty || error_set(err, "it holds no site")))
        return true;
    return error_wrap(err, "reading %s", db_location_name(location));
}

static bool open_target(const char *location, DbConnection **out, Error *err) {
    Format format;
    if (connection_open(location, FOR_BULK_WRITES, out, err) &&
        connection_script(*out, (*out)->driver->begin_write, err) &&
        format_read(*out, &format, err) &&
        (format.is_empty ||
         error_set(err, "it already holds a site; move that aside, or name an empty database")))
        return true;
    return error_wrap(err, "writing %s", db_location_name(location));
}

/* A failure closes the target without a commit. */
static bool copy_database(const char *source, const char *target, bool migrates, int64_t *rows,
                          Error *err) {
    AUTO(connection_close) DbConnection *from = NULL;
    AUTO(connection_close) DbConnection *to = NULL;
    AUTO_JSON json_t *tables = NULL;
    Format format;
    if (!open_source(source, &from, &format, err) || !open_target(target, &to, err) ||
        !list_tables(format.version, &tables, err) || !format_raise(to, 0, format.version, err))
        return false;
    *rows = 0;
    for (size_t i = 0; i < json_array_size(tables); i++) {
        Table table = table_of(json_array_get(tables, i));
        if (!copy_table(from, to, &table, rows, err))
            return error_wrap(err, "copying the table %s", table.name);
    }
    return (!migrates || format_raise(to, format.version, format_newest(), err)) &&
           connection_script(to, "COMMIT", err);
}

bool db_copy(const char *from, const char *to, int64_t *rows, Error *err) {
    return copy_database(from, to, true, rows, err);
}

static bool sync_path(const char *path, Error *err) {
    AUTO(fd_close) int fd = open(path, O_RDONLY | O_CLOEXEC);
    return (fd >= 0 && fsync(fd) == 0) || error_set(err, "syncing %s: %m", path);
}

static bool write_backup(const char *location, const char *path, Error *err) {
    if (!file_replace(AT_FDCWD, path, "", 0, 0600, err))
        return false;
    if (db_location_is_shared(location))
        return copy_database(location, path, false, &(int64_t){0}, err);
    AUTO(connection_close) DbConnection *connection = NULL;
    if (!connection_open(location, FOR_BULK_READS, &connection, err))
        return false;
    sql_run(connection, "VACUUM INTO ?1", path);
    return connection_check(connection, err) && sync_path(path, err);
}

bool db_backup_of(const char *location, const char *path, Error *err) {
    if (file_exists(AT_FDCWD, path))
        return error_set(err, "%s exists; name a new file", path);
    AUTO_FREE char *partial = text_format("%s.partial", path);
    AUTO_FREE char *folder = path_parent(path);
    if (write_backup(location, partial, err) &&
        (rename(partial, path) == 0 || error_set(err, "%m")))
        return sync_path(folder, err);
    unlink(partial);
    return error_wrap(err, "backing up to %s", path);
}
