/* A map from a SHA-256 to a position in the caller's array; also a set. {0} is empty. */
#pragma once

#include "common/hash.h"

typedef struct {
    struct HashIndexCell *cells;
    size_t count, capacity;
} HashIndex;

void hash_index_free(HashIndex *index);

/* Makes room for `count` hashes in one step. Adding does not need it. */
void hash_index_reserve(HashIndex *index, size_t count);

/* False, changing nothing, if the hash is there already. */
bool hash_index_add(HashIndex *index, const Sha256 *hash, size_t position);

/* `position` may be NULL. */
bool hash_index_find(const HashIndex *index, const Sha256 *hash, size_t *position);
