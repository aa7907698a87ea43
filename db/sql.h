/* Running SQL, for the files of db/ alone. Statements are prepared once and found again by the
 * address of their text, so `sql` must be a literal. Arguments bind to ?1, ?2... by their C type:
 * bools, integers, doubles, strings (NULL is NULL) and SqlBlob. Failures stick: see db.h.
 *
 * One text serves SQLite and PostgreSQL, so keep to what they share: flags are booleans, and a
 * sum() of 64-bit columns is cast to BIGINT. Five spellings are SQLite's, and are translated:
 * ?1, `CROSS JOIN ... ON` for a join in the order written, AS 'name', `LIMIT ?1` with -1 for all,
 * and json_each(?1). */
#pragma once

#include <jansson.h>
#include <stddef.h>

#include "common/memory.h"
#include "db/db.h"

typedef struct {
    const void *bytes;
    size_t size;
} SqlBlob;

typedef struct {
    DbConnection *connection;
    const char *sql;
    void *statement; /* the driver's, as is the row */
    int row;
} Query;

/* For the rare statement that has to differ. */
bool sql_is_postgres(const DbConnection *connection);

/* AUTO(query_end) Query query = sql_query(connection, "SELECT ...", id);
 * while (query_next(&query)) ...
 * Text arguments are borrowed until query_end(). A statement cannot be nested in itself. */
#define sql_query(connection, ...) query_start(connection, SQL_CALL(__VA_ARGS__))
bool query_next(Query *query);
void query_end(Query *query);

/* Columns count from 0. NULL reads as 0 or "". Pointers last until the next row. */
int64_t query_integer(const Query *query, int column);
const char *query_text(const Query *query, int column);
SqlBlob query_blob(const Query *query, int column);

/* Gives the number of rows changed. */
#define sql_run(connection, ...) query_run(sql_query(connection, __VA_ARGS__))
/* The first column of the first row, or 0. Suits `INSERT ... RETURNING id`. */
#define sql_integer(connection, ...) query_first_integer(sql_query(connection, __VA_ARGS__))

/* Rows as new JSON objects keyed by column name: an array of all, or the first or NULL.
 * A column named "key:bool" becomes a boolean, and "key:json" is parsed. */
#define sql_objects(connection, ...) query_all_objects(sql_query(connection, __VA_ARGS__))
#define sql_object(connection, ...) query_first_object(sql_query(connection, __VA_ARGS__))

/* The rest serves the macros above, and db/'s plumbing. */

enum { SQL_MAX_ARGUMENTS = 13 };

typedef struct {
    enum { SQL_END, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BLOB, SQL_BOOLEAN, SQL_NULL } type;
    union {
        int64_t integer;
        double real;
        const char *text;
        SqlBlob blob;
    };
} SqlValue;

Query query_start(DbConnection *connection, const char *sql, const SqlValue *arguments);
#define SQL_NO_ARGUMENTS (&(const SqlValue){SQL_END})
/* Booleans come as integers. */
SqlValue query_value(const Query *query, int column);
int64_t query_run(Query query);
int64_t query_first_integer(Query query);
json_t *query_all_objects(Query query);
json_t *query_first_object(Query query);

static inline SqlValue sql_from_integer(int64_t value) {
    return (SqlValue){SQL_INTEGER, .integer = value};
}
static inline SqlValue sql_from_boolean(bool value) {
    return (SqlValue){SQL_BOOLEAN, .integer = value};
}
static inline SqlValue sql_from_real(double value) {
    return (SqlValue){SQL_REAL, .real = value};
}
static inline SqlValue sql_from_text(const char *value) {
    return (SqlValue){SQL_TEXT, .text = value};
}
static inline SqlValue sql_from_blob(SqlBlob value) {
    return (SqlValue){SQL_BLOB, .blob = value};
}

/* clang-format off */
#define SQL_VALUE(x) _Generic((x), char *: sql_from_text, const char *: sql_from_text, \
    double: sql_from_real, SqlBlob: sql_from_blob, bool: sql_from_boolean, \
    default: sql_from_integer)(x),
#define SQL_VALUES_1(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_2(__VA_ARGS__))
#define SQL_VALUES_2(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_3(__VA_ARGS__))
#define SQL_VALUES_3(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_4(__VA_ARGS__))
#define SQL_VALUES_4(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_5(__VA_ARGS__))
#define SQL_VALUES_5(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_6(__VA_ARGS__))
#define SQL_VALUES_6(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_7(__VA_ARGS__))
#define SQL_VALUES_7(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_8(__VA_ARGS__))
#define SQL_VALUES_8(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_9(__VA_ARGS__))
#define SQL_VALUES_9(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_10(__VA_ARGS__))
#define SQL_VALUES_10(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_11(__VA_ARGS__))
#define SQL_VALUES_11(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_12(__VA_ARGS__))
#define SQL_VALUES_12(x, ...) SQL_VALUE(x) __VA_OPT__(SQL_VALUES_13(__VA_ARGS__))
#define SQL_VALUES_13(x) SQL_VALUE(x)
#define SQL_CALL(sql, ...) \
    "" sql, (const SqlValue[]){__VA_OPT__(SQL_VALUES_1(__VA_ARGS__)) {SQL_END}}
/* clang-format on */
