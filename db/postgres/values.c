#include "db/postgres/values.h"

#include <assert.h>
#include <endian.h>
#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

#include "common/hash.h"
#include "common/text.h"

/* The built-in types' numbers, which never change. Only the server's own headers name them. */
enum {
    TYPE_BOOLEAN = 16,
    TYPE_BYTEA = 17,
    TYPE_BIGINT = 20,
    TYPE_INTEGER = 23,
    TYPE_TEXT = 25,
    TYPE_DOUBLE = 701,
    BINARY_FORMAT = 1,
};

static bool is_utf8(const char *text) {
    utf8proc_int32_t code;
    for (utf8proc_ssize_t size; *text; text += size)
        if ((size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code)) <= 0)
            return false;
    return true;
}

/* Looking up broken text from an address should find nothing, but PostgreSQL would refuse it. */
static const char *mended(Parameters *parameters, const char *text) {
    if (!text || is_utf8(text))
        return text;
    char *copy = arena_copy_text(&parameters->mended_texts, text);
    text_make_printable(copy);
    return copy;
}

static void add(Parameters *parameters, Oid type, const void *bytes, size_t size) {
    int i = parameters->count++;
    parameters->types[i] = type;
    parameters->values[i] = bytes;
    parameters->sizes[i] = (int)size;
    parameters->formats[i] = BINARY_FORMAT;
}

void parameters_fill(Parameters *parameters, const SqlValue *arguments) {
    for (const SqlValue *value = arguments; value->type != SQL_END; value++) {
        assert(parameters->count < SQL_MAX_ARGUMENTS);
        if (value->type == SQL_TEXT) {
            const char *text = mended(parameters, value->text);
            add(parameters, TYPE_TEXT, text, text ? strlen(text) : 0);
        } else if (value->type == SQL_BLOB) {
            add(parameters, TYPE_BYTEA, value->blob.bytes, value->blob.size);
        } else if (value->type == SQL_BOOLEAN) {
            add(parameters, TYPE_BOOLEAN, value->integer ? "\1" : "", 1);
        } else { /* the union gives a real's bits as an integer */
            uint64_t *number = &parameters->numbers[parameters->count];
            *number = htobe64((uint64_t)value->integer);
            add(parameters, value->type == SQL_REAL ? TYPE_DOUBLE : TYPE_BIGINT, number,
                sizeof *number);
        }
    }
}

void parameters_free(Parameters *parameters) {
    arena_free(&parameters->mended_texts);
}

static int64_t big_endian(const char *bytes, int size) {
    uint64_t bits = (signed char)bytes[0] < 0 ? UINT64_MAX : 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)bytes[i];
    return (int64_t)bits;
}

SqlValue value_in_result(const PGresult *result, int row, int column) {
    if (PQgetisnull(result, row, column))
        return (SqlValue){SQL_NULL};
    const char *bytes = PQgetvalue(result, row, column);
    int size = PQgetlength(result, row, column);
    switch (PQftype(result, column)) {
    case TYPE_BOOLEAN:
    case TYPE_INTEGER:
    case TYPE_BIGINT:
        return sql_from_integer(big_endian(bytes, size));
    case TYPE_DOUBLE:
        return (SqlValue){SQL_REAL, .integer = big_endian(bytes, size)};
    case TYPE_BYTEA:
        return sql_from_blob((SqlBlob){bytes, (size_t)size});
    default:
        assert(PQftype(result, column) == TYPE_TEXT && "cast this column in the query");
        return sql_from_text(bytes);
    }
}

static void append_escaped(Buffer *out, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "\\\t\n\r");
        buffer_append(out, text, plain);
        text += plain;
        if (*text)
            buffer_printf(out, "\\%03o", *text++);
    }
}

void value_append_for_copy(Buffer *out, SqlValue value) {
    switch (value.type) {
    case SQL_INTEGER:
        buffer_printf(out, "%" PRId64, value.integer);
        break;
    case SQL_REAL:
        buffer_printf(out, "%.17g", value.real);
        break;
    case SQL_TEXT:
        append_escaped(out, value.text);
        break;
    case SQL_BLOB:
        buffer_append_text(out, "\\\\x");
        hex_encode(value.blob.bytes, value.blob.size, buffer_extend(out, 2 * value.blob.size));
        break;
    default:
        buffer_append_text(out, "\\N");
    }
}
