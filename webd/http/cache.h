/* Finished replies by URL, in bounded memory. An entry answers only for the stamp that it was made
 * under, so nothing is ever invalidated and nothing stale is ever sent. */
#pragma once

#include <stdint.h>

#include "webd/http/prebuilt.h"

typedef struct Cache Cache;

/* Taken before the handler reads. The day is there because it decides the current periods. */
typedef struct {
    int64_t generation, day;
} CacheStamp;

Cache *cache_new(void);
void cache_free(Cache **cache);

/* Gives a new reference, or NULL. */
Prebuilt *cache_find(Cache *cache, const char *url, CacheStamp stamp);
void cache_store(Cache *cache, const char *url, CacheStamp stamp, Prebuilt *reply);
