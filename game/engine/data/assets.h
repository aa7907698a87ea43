/* A set of loaded, checked and linked definitions: cars, tracks, models, effects and the rest.
 * A set never changes. Reloading makes a new one. */
#pragma once

#include "common/arena.h"
#include "common/fields/fields.h"

typedef struct AssetKind AssetKind;

/* The first member of every definition, so a Ref's target is also its Asset. */
typedef struct {
    const AssetKind *kind;
    const char *name;
    const char *file;
    int index;    /* in its set, for caches that are kept beside the set */
    bool shipped; /* ours, and not a player's */
} Asset;

struct AssetKind {
    const char *folder;   /* such as "tracks"; also what a FIELD_REF names as its kind */
    const Schema *schema; /* NULL for parts, which are only ever pasted into other files */
    /* Files with this ending are not JSON, and go to read_raw. */
    const char *raw_suffix;
    bool (*read_raw)(const Buffer *bytes, Arena *arena, void *definition, Error *err);
    /* Work that is done once after JSON is read, and so is baked into packs. */
    void (*prepare)(void *definition, Arena *arena);
    /* Rules that involve other assets. */
    bool (*check_linked)(const void *definition, Error *err);
    bool shipped_only;
};

/* Every kind that a game has, ending with NULL. */
typedef const AssetKind *const *Catalog;

typedef struct {
    Catalog catalog;
    Asset **items; /* by kind, in the catalog's order, then by name, a player's first */
    size_t count, capacity;
    Arena arena;
} Assets;

typedef struct {
    Asset *const *items;
    int count;
} AssetList;

void assets_free(Assets **assets);
const AssetKind *catalog_find(Catalog catalog, const char *folder);

/* For loaders: takes a definition that lives in the set's arena, and fills in its Asset. */
void assets_add(Assets *assets, Asset *definition, Asset identity);
/* Orders the set, points every Ref at its target and runs the kinds' checks. */
bool assets_link(Assets *assets, const Asset **culprit, Error *err);
/* Points the Refs inside one field at this set. */
bool assets_link_field(const Assets *assets, const Field *field, void *slot, const KeyPath *path,
                       Error *err);

AssetList assets_of_kind(const Assets *assets, const AssetKind *kind);
/* A player's asset hides ours of the same name, though never from our own assets. So a name that a
 * later release takes breaks no player's file, and no player's file changes a ranked race. */
const void *assets_find(const Assets *assets, const AssetKind *kind, const char *name);
const void *assets_find_shipped(const Assets *assets, const AssetKind *kind, const char *name);
/* As assets_find, with an error that suggests the nearest name. */
const void *assets_require(const Assets *assets, const AssetKind *kind, const char *name,
                           Error *err);

Ref ref_to(const void *definition);
