#include "updater/client/chains.h"

#include <stdlib.h>

#include "common/memory.h"

/* The best known last patch to one content, and the bytes of the whole way there. */
typedef struct Hop {
    const Patch *patch;
    uint64_t bytes;
} Hop;

static Hop *hop_to(const Chains *chains, const Sha256 *hash) {
    size_t position;
    return hash_index_find(&chains->by_target, hash, &position) ? &chains->hops[position] : NULL;
}

void chains_build(Chains *chains, const PatchList *patches, const HashIndex *owned) {
    for (size_t i = patches->count; i-- > 0;) {
        const Patch *patch = &patches->items[i];
        const Hop *before = hop_to(chains, &patch->from.hash);
        if (hash_index_find(owned, &patch->to.hash, NULL) ||
            (!before && !hash_index_find(owned, &patch->from.hash, NULL)))
            continue;
        Hop hop = {patch, patch->patch.size + (before ? before->bytes : 0)};
        Hop *rival = hop_to(chains, &patch->to.hash);
        if (!rival) {
            hash_index_add(&chains->by_target, &patch->to.hash, chains->count);
            *ARRAY_PUSH(chains->hops, chains->count, chains->capacity) = hop;
        } else if (hop.bytes < rival->bytes) {
            *rival = hop;
        }
    }
}

void chains_free(Chains *chains) {
    free(chains->hops);
    hash_index_free(&chains->by_target);
    *chains = (Chains){0};
}

Chain chains_find(const Chains *chains, const Content *target) {
    const Patch *backwards[PATCHED_STEPS];
    Chain chain = {0};
    for (const Hop *hop = hop_to(chains, &target->plain.hash); hop;
         hop = hop_to(chains, &hop->patch->from.hash)) {
        if (chain.count == PATCHED_STEPS)
            return (Chain){0};
        backwards[chain.count++] = hop->patch;
        chain.bytes += hop->patch->patch.size;
    }
    for (int i = 0; i < chain.count; i++)
        chain.patches[i] = backwards[chain.count - 1 - i];
    return chain.bytes < content_on_wire(target)->size ? chain : (Chain){0};
}
