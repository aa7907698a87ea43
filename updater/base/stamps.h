/* A cache of files' hashes, keyed by what stat says of them, so that unchanged files are not read
 * again. Losing it costs only time, so a missing or damaged cache is an empty one. */
#pragma once

#include <sys/stat.h>

#include "common/error.h"
#include "updater/base/hash_index.h"

/* Writing to a file changes its stamp, even if the writer puts the modification time back. */
typedef struct {
    uint64_t inode, size;
    int64_t modified_ns, changed_ns;
} Stamp;

typedef struct {
    struct StampRecord *records;
    size_t count, capacity;
    HashIndex by_stamp;
} Stamps;

Stamp stamp_of(const struct stat *status);
bool stamp_equal(const Stamp *a, const Stamp *b);

/* False for a file written so lately that a second write could leave the same times behind.
 * Ask before reading the file, and remember its hash only if this was true. */
bool stamp_is_settled(const Stamp *stamp);

void stamps_load(int dir, Stamps *stamps);
void stamps_save(int dir, const Stamps *stamps);
void stamps_free(Stamps *stamps);
void stamps_add(Stamps *stamps, const Stamp *stamp, const Sha256 *hash);
bool stamps_find(const Stamps *stamps, const Stamp *stamp, Sha256 *hash);
