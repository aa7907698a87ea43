/* A database in a folder of its own, and seeded random numbers. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "db/connection.h"
#include "tests/support/unit.h"

typedef struct {
    char folder[32], path[256];
    Db *db;
} Scratch;

/* tests/e2e/test_scale_out.py runs some of these tests again on its own PostgreSQL. */
static inline void scratch_make_schema(Scratch *scratch, const char *url) {
    AUTO(connection_close) DbConnection *connection = NULL;
    const char *suffix = strrchr(scratch->folder, '-') + 1;
    Error err;
    assert_succeeds(connection_open(url, FOR_BULK_WRITES, &connection, &err));
    assert_succeeds(connection_script(
        connection, connection_format_sql(connection, "CREATE SCHEMA s%s", suffix), &err));
    snprintf(scratch->path, sizeof scratch->path, "%s&options=-csearch_path%%3Ds%s", url, suffix);
}

static inline Scratch scratch_open(void) {
    Scratch scratch = {"/tmp/kerbside-db-XXXXXX"};
    Error err;
    assert_non_null(mkdtemp(scratch.folder));
    snprintf(scratch.path, sizeof scratch.path, "%s/test.sqlite", scratch.folder);
    const char *postgres = getenv("KERBSIDE_TEST_POSTGRES");
    if (postgres)
        scratch_make_schema(&scratch, postgres);
    assert_succeeds(db_connect(&(DbDef){scratch.path}, &scratch.db, &(DbUpgrade){0}, &err));
    return scratch;
}

static inline void scratch_close(Scratch *scratch) {
    db_close(&scratch->db);
    unlink(scratch->path);
    rmdir(scratch->folder);
}

static inline int64_t random_below(uint64_t *seed, int64_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(*seed >> 33) % bound;
}
