#include "updater/notgit/delta.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"
#include "updater/base/tree.h"
#include "updater/base/workers.h"
#include "updater/format/patch.h"
#include "updater/notgit/snapshot.h"

enum {
    PATCH_LISTING_BYTES = 128, /* what a patch adds to the step that everyone downloads */
    MAX_PATCH_THREADS = 3,     /* each holds a window, a segment and zstd's tables */
};

typedef struct {
    Change *change;
    const Entry *base;
    Patch patch; /* its blob has size 0 if none was worth keeping */
} PatchJob;

typedef struct {
    const Repo *repo;
    PatchJob *jobs;
    size_t count, capacity;
    uint64_t bytes;
} PatchJobs;

void delta_free(Delta *delta) {
    for (size_t i = 0; i < delta->count; i++)
        free(delta->changes[i].path);
    free(delta->changes);
    patch_list_free(&delta->patches);
    *delta = (Delta){0};
}

static bool is_file(const Entry *entry) {
    return entry && entry->kind == ENTRY_FILE;
}

static bool is_folder(const Entry *entry) {
    return entry && entry->kind == ENTRY_FOLDER;
}

static void add_folders_in_use(const Manifest *manifest, HashIndex *folders) {
    for (size_t i = 0; i < manifest->count; i++) {
        const char *path = manifest->entries[i].path, *slash = strrchr(path, '/');
        if (slash) {
            Sha256 key = sha256_of(path, (size_t)(slash - path));
            hash_index_add(folders, &key, 0);
        }
    }
}

static void add_change(Delta *delta, const Entry *old, const Entry *new) {
    const Entry *entry = new ?: old;
    assert(entry);
    *ARRAY_PUSH(delta->changes, delta->count, delta->capacity) = (Change){
        .kind = !old   ? CHANGE_ADDED
                : !new ? CHANGE_REMOVED
                       : CHANGE_CHANGED,
        .path = text_format("%s%s", entry->path, is_folder(entry) ? "/" : ""),
        .old = old,
        .new = new,
    };
}

/* A folder with contents goes unlisted, since they speak for it. */
static void list_changes(const Manifest *before, const Manifest *after, Delta *delta) {
    AUTO(hash_index_free) HashIndex in_use = {0};
    add_folders_in_use(before, &in_use);
    add_folders_in_use(after, &in_use);
    for (ManifestWalk walk = {before, after}; manifest_walk_next(&walk);) {
        if (entry_equal(walk.old, walk.new))
            continue;
        if (!is_folder(walk.old) && !is_folder(walk.new)) {
            add_change(delta, walk.old, walk.new);
            continue;
        }
        Sha256 key = sha256_of(walk.path, strlen(walk.path));
        bool unlisted = hash_index_find(&in_use, &key, NULL);
        if (walk.old && !(is_folder(walk.old) && unlisted))
            add_change(delta, walk.old, NULL);
        if (walk.new && !(is_folder(walk.new) && unlisted))
            add_change(delta, NULL, walk.new);
    }
}

/* The same for libgame.so.1.9 and libgame.so.1.10, and for a file that moved to another folder. */
static Sha256 likeness(const char *path) {
    AUTO(buffer_free) Buffer letters = {0};
    for (const char *at = tree_name(path); *at; at++)
        if (!isdigit((unsigned char)*at))
            buffer_append(&letters, at, 1);
    return sha256_of(buffer_text(&letters), letters.size);
}

static const Entry *choose_base(const Delta *delta, const Change *change,
                                const HashIndex *removed) {
    if (is_file(change->old))
        return change->old;
    Sha256 key = likeness(change->path);
    size_t position;
    return hash_index_find(removed, &key, &position) ? delta->changes[position].old : NULL;
}

static void choose_transfers(const Manifest *before, Delta *delta, PatchJobs *jobs) {
    AUTO(hash_index_free) HashIndex had = {0};
    AUTO(hash_index_free) HashIndex removed = {0};
    manifest_index(before, &had);
    for (size_t i = 0; i < delta->count; i++) {
        if (delta->changes[i].new || !is_file(delta->changes[i].old))
            continue;
        Sha256 key = likeness(delta->changes[i].path);
        hash_index_add(&removed, &key, i);
    }
    for (size_t i = 0; i < delta->count; i++) {
        Change *change = &delta->changes[i];
        const Entry *new = change->new;
        if (!is_file(new) || !new->content.plain.size || (new->once &&is_file(change->old)))
            continue;
        bool is_first = hash_index_add(&had, &new->content.plain.hash, 0);
        change->transfer = is_first ? TRANSFER_WHOLE : TRANSFER_REUSED;
        change->download_bytes = is_first ? content_on_wire(&new->content)->size : 0;
        const Entry *base = choose_base(delta, change, &removed);
        if (base && change->download_bytes > 2 * PATCH_LISTING_BYTES &&
            store_has(&jobs->repo->store, &base->content.plain)) {
            *ARRAY_PUSH(jobs->jobs, jobs->count, jobs->capacity) = (PatchJob){change, base};
            jobs->bytes += new->content.plain.size;
        }
    }
}

/* Gives up as soon as the patch is no better than sending `target` whole. */
static bool try_patch(const Repo *repo, int base_fd, const Blob *base, int target_fd,
                      const Content *target, Patch *out, Error *err) {
    uint64_t whole_bytes = content_on_wire(target)->size;
    if (whole_bytes <= PATCH_LISTING_BYTES)
        return true;
    AUTO(new_object_free) NewObject object = {0};
    if (!new_object_start(&repo->store, repo->monitor, &object, err))
        return false;
    object.sink.max_bytes = whole_bytes - whole_bytes / 32 - PATCH_LISTING_BYTES;
    if (!patch_make((PatchFile){base_fd, base->size}, (PatchFile){target_fd, target->plain.size},
                    &object.sink, err))
        return object.sink.overflowed;
    *out = (Patch){*base, target->plain, sink_finish(&object.sink)};
    return new_object_keep(&object, &out->patch, err);
}

static bool run_job(void *context, size_t index, int worker UNUSED, Error *err) {
    const PatchJobs *jobs = context;
    PatchJob *job = &jobs->jobs[index];
    const Blob *base = &job->base->content.plain;
    AUTO(fd_close) int base_fd = -1;
    AUTO(fd_close) int target_fd = -1;
    return (store_open_object(&jobs->repo->store, base, &base_fd, err) &&
            snapshot_open(jobs->repo, job->change->new, &target_fd, err) &&
            try_patch(jobs->repo, base_fd, base, target_fd, &job->change->new->content, &job->patch,
                      err)) ||
           error_wrap(err, "making a patch for %s", job->change->path);
}

bool delta_make(const Repo *repo, const Manifest *before, const Manifest *after, Delta *out,
                Error *err) {
    PatchJobs jobs = {.repo = repo};
    list_changes(before, after, out);
    choose_transfers(before, out, &jobs);
    AUTO_FREE PatchJob *owned = jobs.jobs;
    WorkersDef work = {run_job, &jobs, jobs.count, workers_for_cores(MAX_PATCH_THREADS),
                       repo->monitor};
    if (!monitor_begin(repo->monitor, STAGE_PACKING, jobs.bytes, err) || !workers_run(&work, err))
        return false;
    for (size_t i = 0; i < jobs.count; i++) {
        const PatchJob *job = &jobs.jobs[i];
        if (!job->patch.patch.size)
            continue;
        patch_list_add(&out->patches, &job->patch);
        job->change->transfer = TRANSFER_PATCH;
        job->change->download_bytes = job->patch.patch.size;
    }
    for (size_t i = 0; i < out->count; i++)
        out->download_bytes += out->changes[i].download_bytes;
    return true;
}

void delta_list(const Delta *delta, Commit *commit) {
    TextList *lists[] = {[CHANGE_ADDED] = &commit->added,
                         [CHANGE_CHANGED] = &commit->changed,
                         [CHANGE_REMOVED] = &commit->removed};
    for (size_t i = 0; i < delta->count; i++)
        text_list_add(lists[delta->changes[i].kind], delta->changes[i].path);
}

static bool open_manifest_text(const Repo *repo, const Content *content, int *fd, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    return store_load(&repo->store, content, MAX_MANIFEST_BYTES, &text, err) &&
           fd_from_bytes(text.data, text.size, fd, err);
}

bool delta_patch_manifest(const Repo *repo, const Content *before, const Content *after,
                          Delta *delta, Error *err) {
    AUTO(fd_close) int before_fd = -1;
    AUTO(fd_close) int after_fd = -1;
    Patch patch = {0};
    if (!open_manifest_text(repo, before, &before_fd, err) ||
        !open_manifest_text(repo, after, &after_fd, err) ||
        !try_patch(repo, before_fd, &before->plain, after_fd, after, &patch, err))
        return false;
    if (patch.patch.size)
        patch_list_add(&delta->patches, &patch);
    return true;
}
