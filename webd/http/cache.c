#include "webd/http/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "webd/http/scatter.h"

enum { SLOTS = 4096, BUDGET_BYTES = 32 << 20 };

typedef struct {
    char *url;
    CacheStamp stamp;
    Prebuilt *reply;
} Entry;

struct Cache {
    pthread_mutex_t lock;
    size_t bytes, next_to_evict;
    Entry entries[SLOTS];
};

static size_t entry_size(const Entry *entry) {
    return entry->url ? strlen(entry->url) + prebuilt_size(entry->reply) : 0;
}

static void evict(Cache *cache, Entry *entry) {
    cache->bytes -= entry_size(entry);
    free(STEAL(entry->url));
    prebuilt_release(&entry->reply);
}

static Entry *slot_of(Cache *cache, const char *url) {
    return &cache->entries[scatter(0, url, strlen(url)) % SLOTS];
}

Cache *cache_new(void) {
    Cache *cache = memory_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void cache_free(Cache **cache) {
    for (int i = 0; *cache && i < SLOTS; i++)
        evict(*cache, &(*cache)->entries[i]);
    free(STEAL(*cache));
}

Prebuilt *cache_find(Cache *cache, const char *url, CacheStamp stamp) {
    const Entry *entry = slot_of(cache, url);
    pthread_mutex_lock(&cache->lock);
    bool hit = entry->url && entry->stamp.generation == stamp.generation &&
               entry->stamp.day == stamp.day && text_equal(entry->url, url);
    Prebuilt *reply = hit ? prebuilt_retain(entry->reply) : NULL;
    pthread_mutex_unlock(&cache->lock);
    return reply;
}

void cache_store(Cache *cache, const char *url, CacheStamp stamp, Prebuilt *reply) {
    if (prebuilt_size(reply) > BUDGET_BYTES / 2)
        return;
    Entry fresh = {text_copy(url), stamp, prebuilt_retain(reply)};
    Entry *entry = slot_of(cache, url);
    pthread_mutex_lock(&cache->lock);
    evict(cache, entry);
    cache->bytes += entry_size(&fresh);
    while (cache->bytes > BUDGET_BYTES)
        evict(cache, &cache->entries[cache->next_to_evict++ % SLOTS]);
    *entry = fresh;
    pthread_mutex_unlock(&cache->lock);
}
