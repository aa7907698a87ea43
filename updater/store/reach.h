/* Which objects a channel needs: what to push, export, check and keep. */
#pragma once

#include "updater/store/store.h"

enum { DEFAULT_KEPT_RELEASES = 5 };

typedef struct {
    Blob blob;
    bool optional; /* a patch: without it players fetch the whole file */
} Needed;

/* Each object once. {0} is empty. */
typedef struct {
    Needed *items;
    size_t count, capacity;
    HashIndex index;
    uint64_t bytes;
} Reach;

typedef struct {
    int64_t releases; /* how many of the channel's latest, of those that the store still has */
    bool plain_too;   /* also the plain form of files that travel packed */
} ReachDef;

/* Adds all the channel's steps, its recent patches, and the releases' manifests and files. */
bool reach_add_channel(Reach *reach, const Store *store, const Pointer *pointer, ReachDef def,
                       Error *err);
void reach_free(Reach *reach);

/* Lists every object in the store, needed or not. */
bool reach_add_stored(Reach *reach, const Store *store, Error *err);

typedef struct {
    size_t objects;
    uint64_t bytes;
} Swept;

typedef struct {
    ReachDef kept;
    int64_t min_age_s; /* younger objects stay: they may belong to a push that is under way */
    bool dry_run;
} SweepDef;

/* Removes the objects that no channel needs. */
bool store_sweep(const Store *store, SweepDef def, Swept *out, Error *err);
