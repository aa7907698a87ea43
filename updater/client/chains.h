/* The cheapest run of patches to each content, from the contents that the player has. */
#pragma once

#include "updater/base/hash_index.h"
#include "updater/format/step.h"

typedef struct {
    const Patch *patches[PATCHED_STEPS]; /* in the order to apply them */
    int count;                           /* 0 if there is no way */
    uint64_t bytes;
} Chain;

typedef struct {
    struct Hop *hops;
    size_t count, capacity;
    HashIndex by_target;
} Chains;

/* `patches` come newest step first, and must outlive the chains. */
void chains_build(Chains *chains, const PatchList *patches, const HashIndex *owned);
void chains_free(Chains *chains);

/* An empty chain unless there is one that is smaller than fetching `target` whole. */
Chain chains_find(const Chains *chains, const Content *target);
