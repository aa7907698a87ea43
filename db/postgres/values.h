/* Values in PostgreSQL's forms: binary for queries, text for COPY. */
#pragma once

#include <libpq-fe.h>

#include "common/arena.h"
#include "common/buffer.h"
#include "db/sql.h"

/* The arrays that libpq takes. They borrow from the arguments. */
typedef struct {
    int count;
    Oid types[SQL_MAX_ARGUMENTS];
    const char *values[SQL_MAX_ARGUMENTS];
    int sizes[SQL_MAX_ARGUMENTS], formats[SQL_MAX_ARGUMENTS];
    uint64_t numbers[SQL_MAX_ARGUMENTS];
    Arena mended_texts;
} Parameters;

void parameters_fill(Parameters *parameters, const SqlValue *arguments);
void parameters_free(Parameters *parameters);

SqlValue value_in_result(const PGresult *result, int row, int column);

void value_append_for_copy(Buffer *out, SqlValue value);
