#include "updater/base/hash_index.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { FIRST_CAPACITY = 64 };

typedef struct HashIndexCell {
    Sha256 hash;
    size_t position_plus_one; /* 0 marks a free cell */
} Cell;

void hash_index_free(HashIndex *index) {
    free(index->cells);
    *index = (HashIndex){0};
}

static Cell *cell_for(const HashIndex *index, const Sha256 *hash) {
    size_t at;
    memcpy(&at, hash->bytes, sizeof at);
    for (;; at++) {
        Cell *cell = &index->cells[at & (index->capacity - 1)];
        if (!cell->position_plus_one || sha256_equal(&cell->hash, hash))
            return cell;
    }
}

void hash_index_reserve(HashIndex *index, size_t count) {
    HashIndex larger = {.count = index->count, .capacity = index->capacity ?: FIRST_CAPACITY};
    while (4 * count > 3 * larger.capacity)
        larger.capacity *= 2;
    if (larger.capacity == index->capacity)
        return;
    larger.cells = memory_zeroed(larger.capacity, sizeof(Cell));
    for (size_t i = 0; i < index->capacity; i++)
        if (index->cells[i].position_plus_one)
            *cell_for(&larger, &index->cells[i].hash) = index->cells[i];
    free(index->cells);
    *index = larger;
}

bool hash_index_add(HashIndex *index, const Sha256 *hash, size_t position) {
    hash_index_reserve(index, index->count + 1);
    Cell *cell = cell_for(index, hash);
    if (cell->position_plus_one)
        return false;
    *cell = (Cell){*hash, position + 1};
    index->count++;
    return true;
}

bool hash_index_find(const HashIndex *index, const Sha256 *hash, size_t *position) {
    const Cell *cell = index->count ? cell_for(index, hash) : NULL;
    if (!cell || !cell->position_plus_one)
        return false;
    if (position)
        *position = cell->position_plus_one - 1;
    return true;
}
