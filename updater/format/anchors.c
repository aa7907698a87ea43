#include "updater/format/anchors.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "updater/format/blob.h"

enum {
    CHUNK_BYTES = 1 << 20,
    MIN_MEAN_SPACING = 64 << 10,
    TYPICAL_MAX_ANCHORS = 1 << 18,
    MAX_ANCHORS = 1 << 20,
    /* Repetitive data could otherwise make an anchor of every byte. */
    MIN_SPACING = 4 << 10,
};

typedef struct Anchor {
    uint64_t hash;
    int64_t offset;
} Anchor;

/* Each shift pushes older bytes out, so the hash depends on the last 64 alone. */
static inline uint64_t roll(uint64_t hash, char byte) {
    uint64_t mixed = ((uint8_t)byte + 1U) * 0x9e3779b97f4a7c15U;
    return (hash << 1) + (mixed ^ (mixed >> 29));
}

static void collect(Anchors *anchors, const char *bytes, size_t size, uint64_t offset) {
    uint64_t hash = 0, threshold = anchors->threshold;
    for (size_t i = 0; i < size; i++) {
        hash = roll(hash, bytes[i]);
        if (hash >= threshold || anchors->count == MAX_ANCHORS)
            continue;
        *ARRAY_PUSH(anchors->items, anchors->count, anchors->capacity) =
            (Anchor){hash, (int64_t)(offset + i)};
        i += MIN_SPACING;
    }
}

static int compare_hashes(const void *a, const void *b) {
    const Anchor *left = a, *right = b;
    return (left->hash > right->hash) - (left->hash < right->hash);
}

static int compare_offsets(const void *a, const void *b) {
    const Anchor *left = a, *right = b;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

bool anchors_scan(Anchors *anchors, int fd, uint64_t size, Monitor *monitor, Error *err) {
    anchors->threshold = UINT64_MAX / MAX(MIN_MEAN_SPACING, size / TYPICAL_MAX_ANCHORS);
    AUTO_FREE char *chunk = memory_resize(NULL, CHUNK_BYTES, 1);
    for (uint64_t offset = 0; offset < size; offset += CHUNK_BYTES) {
        size_t count = MIN(size - offset, CHUNK_BYTES);
        if (!fd_read_exactly(fd, chunk, count, offset, err) || !monitor_add(monitor, 0, err))
            return false;
        collect(anchors, chunk, count, offset);
    }
    if (anchors->count)
        qsort(anchors->items, anchors->count, sizeof(Anchor), compare_hashes);
    anchors->scanned = true;
    return true;
}

void anchors_free(Anchors *anchors) {
    free(anchors->items);
    *anchors = (Anchors){0};
}

bool anchors_locate(const Anchors *anchors, const char *bytes, size_t size, int64_t *start) {
    AUTO(anchors_free) Anchors votes = {.threshold = anchors->threshold};
    collect(&votes, bytes, size, 0);
    size_t matched = 0;
    for (size_t i = 0; i < votes.count && anchors->count; i++) {
        const Anchor *old = bsearch(&votes.items[i], anchors->items, anchors->count, sizeof(Anchor),
                                    compare_hashes);
        if (old)
            votes.items[matched++].offset = old->offset - votes.items[i].offset;
    }
    if (matched == 0)
        return false;
    qsort(votes.items, matched, sizeof(Anchor), compare_offsets);
    *start = votes.items[matched / 2].offset;
    return true;
}
