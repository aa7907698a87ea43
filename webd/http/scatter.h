/* A quick hash for choosing a slot in a table. It keeps no secrets. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t scatter(uint64_t seed, const void *bytes, size_t size) {
    uint64_t hash = seed ^ 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash ^ hash >> 32;
}
