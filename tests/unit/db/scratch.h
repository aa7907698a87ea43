/* A database in a folder of its own, and seeded random numbers. */
#pragma once

#include <stdio.h>
#include <unistd.h>

#include "common/memory.h"
#include "db/db.h"
#include "tests/support/unit.h"

typedef struct {
    char folder[32], path[64];
    Db *db;
} Scratch;

static inline Scratch scratch_open(void) {
    Scratch scratch = {"/tmp/kerbside-db-XXXXXX"};
    Error err;
    assert_non_null(mkdtemp(scratch.folder));
    snprintf(scratch.path, sizeof scratch.path, "%s/test.sqlite", scratch.folder);
    assert_succeeds(db_open(scratch.path, &scratch.db, &err));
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
