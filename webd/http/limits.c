#include "webd/http/limits.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/hash.h"
#include "common/memory.h"
#include "webd/http/scatter.h"

enum { SETS = 8192, WAYS = 8 };

static const struct {
    double burst, refill_s;
} RATES[] = {
    [LIMIT_SIGN_UP] = {20, 180}, /* by address; a classroom or a LAN party shares one */
    [LIMIT_LOGIN] = {60, 2},     /* by address */
    [LIMIT_GUESS] = {15, 20},    /* password checks, by account and address */
    [LIMIT_POST] = {60, 5},      /* by account; an outbox empties in a burst */
    [LIMIT_EXPORT] = {10, 60},   /* by account */
    [LIMIT_TICKET] = {30, 10},   /* by account */
};

/* The whole state of a bucket is the moment at which it is full again. */
typedef struct {
    uint64_t key;
    double full_at_s;
} Bucket;

struct Limits {
    pthread_mutex_t lock;
    uint64_t seed;
    Bucket sets[SETS][WAYS];
};

Limits *limits_new(void) {
    Limits *limits = memory_zeroed(1, sizeof *limits);
    pthread_mutex_init(&limits->lock, NULL);
    random_bytes(&limits->seed, sizeof limits->seed);
    return limits;
}

void limits_free(Limits **limits) {
    free(STEAL(*limits));
}

/* A new key replaces the bucket that has least to remember, so memory stays fixed. */
static Bucket *bucket_for(Limits *limits, uint64_t key) {
    Bucket *set = limits->sets[key % SETS], *fullest = set;
    for (Bucket *bucket = set; bucket < set + WAYS; bucket++) {
        if (bucket->key == key)
            return bucket;
        if (bucket->full_at_s < fullest->full_at_s)
            fullest = bucket;
    }
    *fullest = (Bucket){key};
    return fullest;
}

double limits_take(Limits *limits, Limit limit, const void *key, size_t key_size, double now_s) {
    uint64_t hash = scatter(scatter(limits->seed, &limit, sizeof limit), key, key_size);
    pthread_mutex_lock(&limits->lock);
    Bucket *bucket = bucket_for(limits, hash);
    double full_at_s = fmax(bucket->full_at_s, now_s) + RATES[limit].refill_s;
    double wait_s = full_at_s - now_s - RATES[limit].burst * RATES[limit].refill_s;
    if (wait_s <= 0)
        bucket->full_at_s = full_at_s;
    pthread_mutex_unlock(&limits->lock);
    return fmax(wait_s, 0);
}
