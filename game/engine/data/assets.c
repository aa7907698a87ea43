#include "game/engine/data/assets.h"

#include <stdlib.h>
#include <string.h>

#include "common/fields/suggestion.h"
#include "common/memory.h"
#include "common/text.h"

void assets_free(Assets **assets) {
    if (*assets) {
        arena_free(&(*assets)->arena);
        free((*assets)->items);
    }
    memory_release(assets);
}

const AssetKind *catalog_find(Catalog catalog, const char *folder) {
    while (*catalog && !text_equal((*catalog)->folder, folder))
        catalog++;
    return *catalog;
}

void assets_add(Assets *assets, Asset *definition, Asset identity) {
    *definition = identity;
    definition->name = arena_copy_text(&assets->arena, identity.name);
    definition->file = arena_copy_text(&assets->arena, identity.file);
    *ARRAY_PUSH(assets->items, assets->count, assets->capacity) = definition;
}

static int rank_of(Catalog catalog, const AssetKind *kind) {
    int rank = 0;
    while (catalog[rank] != kind)
        rank++;
    return rank;
}

static int compare_assets(const void *first, const void *second, void *catalog) {
    const Asset *a = *(Asset *const *)first, *b = *(Asset *const *)second;
    if (a->kind != b->kind)
        return rank_of(catalog, a->kind) - rank_of(catalog, b->kind);
    return strcmp(a->name, b->name) ?: a->shipped - b->shipped;
}

AssetList assets_of_kind(const Assets *assets, const AssetKind *kind) {
    AssetList list = {0};
    for (size_t i = 0; i < assets->count; i++)
        if (assets->items[i]->kind == kind && list.count++ == 0)
            list.items = &assets->items[i];
    return list;
}

const void *assets_find(const Assets *assets, const AssetKind *kind, const char *name) {
    for (size_t i = 0; i < assets->count; i++)
        if (assets->items[i]->kind == kind && text_equal(assets->items[i]->name, name))
            return assets->items[i];
    return NULL;
}

const void *assets_find_shipped(const Assets *assets, const AssetKind *kind, const char *name) {
    for (size_t i = 0; i < assets->count; i++)
        if (assets->items[i]->shipped && assets->items[i]->kind == kind &&
            text_equal(assets->items[i]->name, name))
            return assets->items[i];
    return NULL;
}

const void *assets_require(const Assets *assets, const AssetKind *kind, const char *name,
                           Error *err) {
    const void *found = assets_find(assets, kind, name);
    if (found)
        return found;
    Suggestion suggestion = {.word = name};
    AssetList list = assets_of_kind(assets, kind);
    for (int i = 0; i < list.count; i++)
        suggestion_consider(&suggestion, list.items[i]->name);
    error_format(err, "there is no \"%s\" in %s/%s", name, kind->folder,
                 suggestion_text(&suggestion).text);
    return NULL;
}

Ref ref_to(const void *definition) {
    Ref ref = {.target = definition};
    if (definition)
        text_store(ref.name, sizeof ref.name, ((const Asset *)definition)->name);
    return ref;
}

/* Source data from before a look was added lacks the file that its default names. */
static bool may_be_missing(const Field *field, const Ref *ref) {
    return field->cosmetic && field->fallback_text && text_equal(ref->name, field->fallback_text);
}

static bool link_ref(void *set, const Field *field, Ref *ref, const KeyPath *path, Error *err) {
    const Assets *assets = set;
    ref->target =
        assets_require(assets, catalog_find(assets->catalog, field->kind), ref->name, err);
    return ref->target || may_be_missing(field, ref) ||
           error_wrap(err, "%s", key_path_text(path).text);
}

static bool link_shipped_ref(void *set, const Field *field, Ref *ref, const KeyPath *path,
                             Error *err) {
    const Assets *assets = set;
    if (!link_ref(set, field, ref, path, err))
        return false;
    ref->target =
        assets_find_shipped(assets, catalog_find(assets->catalog, field->kind), ref->name);
    return ref->target || may_be_missing(field, ref) ||
           error_set(err, "%s: \"%s\" is a player's file", key_path_text(path).text, ref->name);
}

bool assets_link_field(const Assets *assets, const Field *field, void *slot, const KeyPath *path,
                       Error *err) {
    return field_visit_refs(field, slot, path, &(RefVisitor){link_ref, (void *)assets}, err);
}

bool assets_link(Assets *assets, const Asset **culprit, Error *err) {
    if (assets->count)
        qsort_r(assets->items, assets->count, sizeof *assets->items, compare_assets,
                (void *)assets->catalog);
    for (size_t i = 0; i < assets->count; i++) {
        Asset *asset = assets->items[i];
        asset->index = (int)i;
        *culprit = asset;
        RefVisitor linker = {asset->shipped ? link_shipped_ref : link_ref, assets};
        if (!fields_visit_refs(asset->kind->schema, asset, &linker, err))
            return error_wrap(err, "%s", asset->file);
    }
    for (size_t i = 0; i < assets->count; i++) {
        const Asset *asset = *culprit = assets->items[i];
        if (asset->kind->check_linked && !asset->kind->check_linked(asset, err))
            return error_wrap(err, "%s", asset->file);
    }
    *culprit = NULL;
    return true;
}
