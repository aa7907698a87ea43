#include "updater/store/reach.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"

static void add(Reach *reach, const Blob *blob, bool optional) {
    if (!hash_index_add(&reach->index, &blob->hash, reach->count))
        return;
    *ARRAY_PUSH(reach->items, reach->count, reach->capacity) = (Needed){*blob, optional};
    reach->bytes += blob->size;
}

static bool add_release(Reach *reach, const Store *store, const Content *content, bool plain_too,
                        Error *err) {
    if (hash_index_find(&reach->index, &content_on_wire(content)->hash, NULL))
        return true;
    AUTO(manifest_free) Manifest manifest = {0};
    if (!store_load_manifest(store, content, &manifest, err))
        return false;
    add(reach, content_on_wire(content), false);
    for (size_t i = 0; i < manifest.count; i++) {
        const Entry *entry = &manifest.entries[i];
        if (entry->kind != ENTRY_FILE)
            continue;
        add(reach, content_on_wire(&entry->content), false);
        if (plain_too)
            add(reach, &entry->content.plain, false);
    }
    return true;
}

bool reach_add_channel(Reach *reach, const Store *store, const Pointer *pointer, ReachDef def,
                       Error *err) {
    Content next = pointer->step;
    for (int64_t age = 0;; age++) {
        AUTO(step_free) Step step = {0};
        if (!store_load_step(store, &next, &step, err))
            return false;
        add(reach, content_on_wire(&next), false);
        for (size_t i = 0; age < PATCHED_STEPS && i < step.patches.count; i++)
            add(reach, &step.patches.items[i].patch, true);
        bool wanted =
            age == 0 || (age < def.releases && store_has(store, content_on_wire(&step.manifest)));
        if (wanted && !add_release(reach, store, &step.manifest, def.plain_too, err))
            return false;
        if (!step.has_previous)
            return true;
        next = step.previous;
    }
}

static bool reach_add_all_channels(Reach *reach, const Store *store, ReachDef def, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(store, &channels, err))
        return false;
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_pointer(store, channels.items[i], &head, err) ||
            !reach_add_channel(reach, store, &head.pointer, def, err))
            return error_wrap(err, "channel %s", channels.items[i]);
    }
    return true;
}

void reach_free(Reach *reach) {
    free(reach->items);
    hash_index_free(&reach->index);
    *reach = (Reach){0};
}

static bool add_stored_with_prefix(Reach *reach, const Store *store, int prefix, Error *err) {
    AUTO_FREE char *path = text_format("objects/%02x", prefix);
    AUTO(fd_close) int folder = tree_open_folder(store->dir, path);
    if (folder < 0)
        return errno == ENOENT || error_set(err, "opening %s: %m", path);
    AUTO(text_list_free) TextList names = {0};
    if (!tree_list(folder, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        Sha256 hash = {{(uint8_t)prefix}};
        struct stat status;
        if (hex_decode(names.items[i], hash.bytes + 1, SHA256_BYTES - 1) &&
            fstatat(folder, names.items[i], &status, 0) == 0)
            add(reach, &(Blob){hash, (uint64_t)status.st_size}, false);
    }
    return true;
}

bool reach_add_stored(Reach *reach, const Store *store, Error *err) {
    for (int prefix = 0; prefix <= UINT8_MAX; prefix++)
        if (!add_stored_with_prefix(reach, store, prefix, err))
            return false;
    return true;
}

static bool is_younger_than(const Store *store, const Blob *blob, int64_t age_s) {
    struct stat status;
    return age_s > 0 && fstatat(store->dir, blob_path(&blob->hash).text, &status, 0) == 0 &&
           time(NULL) - status.st_mtime < age_s;
}

bool store_sweep(const Store *store, SweepDef def, Swept *out, Error *err) {
    AUTO(reach_free) Reach needed = {0};
    AUTO(reach_free) Reach stored = {0};
    if (!reach_add_all_channels(&needed, store, def.kept, err) ||
        !reach_add_stored(&stored, store, err))
        return false;
    *out = (Swept){0};
    for (size_t i = 0; i < stored.count; i++) {
        const Blob *blob = &stored.items[i].blob;
        if (hash_index_find(&needed.index, &blob->hash, NULL) ||
            is_younger_than(store, blob, def.min_age_s))
            continue;
        if (!def.dry_run && unlinkat(store->dir, blob_path(&blob->hash).text, 0) < 0)
            return error_set(err, "removing %s: %m", blob_path(&blob->hash).text);
        out->objects++;
        out->bytes += blob->size;
    }
    return true;
}
