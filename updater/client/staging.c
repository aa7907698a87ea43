#include "updater/client/staging.h"

#include <errno.h>
#include <semaphore.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/base/tree.h"
#include "updater/format/pack.h"
#include "updater/format/patch.h"

enum {
    SPARE_ROOM_BYTES = 256 << 10,
    MIN_RESUMED_BYTES = 256 << 10,
    PARALLEL_PATCHES = 2, /* each holds a window and a segment */
};

typedef struct {
    const StagingDef *def;
    int dir, kept;
    mode_t permitted; /* what the umask lets through */
    sem_t patch_slots;
    SyncTally staged;
    size_t first_want; /* of the run of wants that the workers are on */
} Staging;

/* One want, on one worker. */
typedef struct {
    Staging *staging;
    int worker;
    const Content *content;
    int fd; /* the staged file */
    Monitor *monitor;
} Job;

static void staging_close(Staging *staging) {
    fd_close(&staging->dir);
    fd_close(&staging->kept);
    sem_destroy(&staging->patch_slots);
}

char *staging_name(const Plan *plan, size_t slot) {
    const Entry *entry = plan->survey.slots[slot].new;
    size_t want;
    if (entry->kind == ENTRY_FILE &&
        hash_index_find(&plan->wanted, &entry->content.plain.hash, &want) &&
        plan->wants[want].slot == slot)
        return text_copy(blob_hex(&entry->content.plain.hash).text);
    return text_format("extra-%zu", slot);
}

static bool open_staged(const Staging *staging, const char *name, int *fd, Error *err) {
    *fd = openat(staging->dir, name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    return *fd >= 0 || error_set(err, "writing to disk: %m");
}

static bool empty_file(int fd, Error *err) {
    return lseek(fd, 0, SEEK_END) == 0 || (ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0) ||
           error_set(err, "writing to disk: %m");
}

static bool open_owned(const Staging *staging, const Sha256 *hash, int *fd, Error *err) {
    const Plan *plan = staging->def->plan;
    size_t slot;
    errno = ENOENT;
    if (hash_index_find(&plan->owned, hash, &slot))
        *fd = slot == OWNED_IN_KEPT
                  ? tree_open_file(staging->kept, blob_hex(hash).text)
                  : tree_open_file(staging->def->install->root, plan->survey.slots[slot].path);
    return *fd >= 0 || error_set(err, "opening the copy in the folder: %m");
}

static bool write_checked(int source, const Content *content, int fd, Monitor *monitor,
                          Error *err) {
    AUTO(sink_free) Sink sink = sink_to(fd, monitor);
    return empty_file(fd, err) && unpack_content(source, content, &sink, err);
}

static bool is_staged_already(const Job *job) {
    Error not_yet;
    const Blob *plain = &job->content->plain;
    AUTO(sink_free) Sink sink = sink_to(-1, job->monitor);
    return lseek(job->fd, 0, SEEK_END) == (off_t)plain->size &&
           unpack_content(job->fd, &(Content){*plain}, &sink, &not_yet);
}

static bool copy_owned(const Job *job, Error *err) {
    AUTO(fd_close) int source = -1;
    return open_owned(job->staging, &job->content->plain.hash, &source, err) &&
           (write_checked(source, &(Content){job->content->plain}, job->fd, job->monitor, err) ||
            error_wrap(err, "copying it within the folder"));
}

/* A packed form or a patch is used once, so it goes to disk only if it is worth resuming. */
static bool download(const Job *job, const Blob *object, int *fd, Error *err) {
    AUTO_FREE char *name = plan_download_name(job->content, object);
    bool opened = object->size < MIN_RESUMED_BYTES ? fd_from_bytes("", 0, fd, err)
                                                   : open_staged(job->staging, name, fd, err);
    return opened && fetch_object(job->staging->def->fetcher, job->worker, object, *fd, err);
}

static void discard_download(const Job *job, const Blob *object) {
    AUTO_FREE char *name = plan_download_name(job->content, object);
    unlinkat(job->staging->dir, name, 0);
}

/* A file for a version on the way; it has no name, so it goes when it is closed. */
static bool open_scratch(const Job *job, int *fd, Error *err) {
    AUTO_FREE char *name = text_format("scratch-%d", job->worker);
    return open_staged(job->staging, name, fd, err) &&
           (unlinkat(job->staging->dir, name, 0) == 0 || error_set(err, "writing to disk: %m"));
}

static bool apply_patch(const Job *job, const Patch *patch, int base, int target, Error *err) {
    AUTO(fd_close) int patch_fd = -1;
    if (!download(job, &patch->patch, &patch_fd, err) || !empty_file(target, err))
        return false;
    AUTO(sink_free) Sink sink = sink_to(target, job->monitor);
    while (sem_wait(&job->staging->patch_slots) < 0)
        continue;
    bool applied =
        patch_apply(base, (PatchFile){patch_fd, patch->patch.size}, &patch->to, &sink, err);
    sem_post(&job->staging->patch_slots);
    return applied;
}

static bool follow_chain(const Job *job, const Chain *chain, Error *err) {
    AUTO(fd_close) int base = -1;
    if (!open_owned(job->staging, &chain->patches[0]->from.hash, &base, err))
        return false;
    for (int i = 0; i + 1 < chain->count; i++) {
        AUTO(fd_close) int next = -1;
        if (!open_scratch(job, &next, err) || !apply_patch(job, chain->patches[i], base, next, err))
            return false;
        fd_close(&base);
        base = next;
        next = -1;
    }
    if (!apply_patch(job, chain->patches[chain->count - 1], base, job->fd, err))
        return false;
    for (int i = 0; i < chain->count; i++)
        discard_download(job, &chain->patches[i]->patch);
    return true;
}

static bool fetch_whole(const Job *job, Error *err) {
    const Content *content = job->content;
    if (!content->packed.size)
        return fetch_object(job->staging->def->fetcher, job->worker, &content->plain, job->fd, err);
    AUTO(fd_close) int packed = -1;
    if (!download(job, &content->packed, &packed, err) ||
        !write_checked(packed, content, job->fd, job->monitor, err))
        return false;
    discard_download(job, &content->packed);
    return true;
}

/* The cheaper ways depend on the player's files, so when one fails the whole file is the answer. */
static bool obtain(const Job *job, const Want *want, Error *err) {
    const StagingDef *def = job->staging->def;
    if (job->content->plain.size == 0)
        return empty_file(job->fd, err);
    if (is_staged_already(job))
        return true;
    if (want->is_spare)
        return fetch_whole(job, err);
    bool is_owned = hash_index_find(&def->plan->owned, &job->content->plain.hash, NULL);
    Chain chain = chains_find(&def->plan->chains, job->content);
    if (!is_owned && chain.count == 0)
        return fetch_whole(job, err);
    if (is_owned ? copy_owned(job, err) : follow_chain(job, &chain, err))
        return true;
    return def->fetcher && monitor_add(job->monitor, 0, err) && empty_file(job->fd, err) &&
           fetch_whole(job, err);
}

static bool set_mode_and_time(const Staging *staging, int fd, const Entry *entry, Error *err) {
    int64_t ns = staging->def->modified_ns;
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}, {ns / NS_PER_S, ns % NS_PER_S}};
    /* EPERM is from a file system that has no modes. */
    return ((fchmod(fd, entry_mode(entry) & staging->permitted) == 0 || errno == EPERM) &&
            (futimens(fd, times) == 0 || errno == EPERM)) ||
           error_set(err, "setting its mode: %m");
}

static bool stage_want(void *context, size_t index, int worker, Error *err) {
    Staging *staging = context;
    const Want *want = &staging->def->plan->wants[staging->first_want + index];
    const Content *content = &want->entry->content;
    BlobName name = blob_hex(&content->plain.hash);
    AUTO(fd_close) int fd = -1;
    Monitor *monitor = staging->def->install->monitor;
    bool staged = open_staged(staging, name.text, &fd, err) &&
                  obtain(&(Job){staging, worker, content, fd, monitor}, want, err) &&
                  set_mode_and_time(staging, fd, want->entry, err) &&
                  tree_sync_now_and_then(staging->dir, &staging->staged, content->plain.size, err);
    if (!want->is_spare)
        return staged || error_wrap(err, "getting %s", want->entry->path);
    if (!staged || renameat(staging->dir, name.text, staging->kept, name.text) < 0)
        unlinkat(staging->dir, name.text, 0);
    return monitor_add(monitor, 0, err);
}

/* A link, or a second copy of a content. */
static bool stage_extra(const Staging *staging, const Entry *entry, const char *name, Error *err) {
    if (entry->kind == ENTRY_LINK)
        return symlinkat(entry->target, staging->dir, name) == 0 ||
               error_set(err, "making the link: %m");
    AUTO(fd_close) int first = -1;
    AUTO(fd_close) int fd = -1;
    return open_staged(staging, blob_hex(&entry->content.plain.hash).text, &first, err) &&
           open_staged(staging, name, &fd, err) &&
           write_checked(first, &(Content){entry->content.plain}, fd,
                         staging->def->install->monitor, err) &&
           set_mode_and_time(staging, fd, entry, err);
}

static bool stage_extras(const Staging *staging, Error *err) {
    const Plan *plan = staging->def->plan;
    for (size_t i = 0; i < plan->survey.count; i++) {
        if (plan->actions[i] != ACTION_PUT)
            continue;
        const Entry *entry = plan->survey.slots[i].new;
        AUTO_FREE char *name = staging_name(plan, i);
        if (text_starts_with(name, "extra-") && !stage_extra(staging, entry, name, err))
            return error_wrap(err, "getting %s", entry->path);
    }
    return true;
}

/* Keeps only what an interrupted run fetched for contents that are still wanted. */
static bool clear_leftovers(const Staging *staging, Error *err) {
    AUTO(text_list_free) TextList names = {0};
    if (!tree_list(staging->dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        char hex[SHA256_HEX_SIZE];
        text_store(hex, sizeof hex, names.items[i]);
        Sha256 hash;
        bool is_wanted = hex_decode(hex, &hash, sizeof hash) &&
                         hash_index_find(&staging->def->plan->wanted, &hash, NULL);
        if (!is_wanted && !tree_remove(staging->dir, names.items[i], err))
            return false;
    }
    return true;
}

static bool check_room(int dir, uint64_t bytes, Error *err) {
    struct statvfs disk;
    if (fstatvfs(dir, &disk) < 0 || disk.f_blocks == 0)
        return true;
    uint64_t free_bytes = (uint64_t)disk.f_bavail * disk.f_frsize;
    uint64_t needed = bytes + SPARE_ROOM_BYTES;
    return free_bytes >= needed ||
           error_set(err, "not enough space on the disk: this needs %s, and %s is free",
                     label_bytes(needed).text, label_bytes(free_bytes).text);
}

static bool open_folders(Staging *staging, Error *err) {
    int meta = staging->def->install->meta;
    struct stat status;
    if (!tree_ensure_folder(meta, STAGING_FOLDER, &staging->dir, err) ||
        !tree_ensure_folder(meta, KEPT_FOLDER, &staging->kept, err))
        return false;
    /* A new folder shows the umask, which a library must not read by setting it. */
    staging->permitted = fstat(staging->dir, &status) == 0 ? status.st_mode | S_IRWXU : ACCESSPERMS;
    return true;
}

static bool stage_wants(Staging *staging, size_t first, size_t end, Error *err) {
    const StagingDef *def = staging->def;
    staging->first_want = first;
    return workers_run(
        &(WorkersDef){stage_want, staging, end - first, def->connections, def->install->monitor},
        err);
}

bool staging_fill(const StagingDef *def, Error *err) {
    const Plan *plan = def->plan;
    Monitor *monitor = def->install->monitor;
    AUTO(staging_close) Staging staging = {.def = def, .dir = -1, .kept = -1};
    sem_init(&staging.patch_slots, 0, PARALLEL_PATCHES);
    ProgressStage stage = plan->download_bytes ? STAGE_DOWNLOADING : STAGE_COPYING;
    return open_folders(&staging, err) && clear_leftovers(&staging, err) &&
           check_room(staging.dir, plan->disk_bytes, err) &&
           monitor_begin(monitor, stage, plan->download_bytes, err) &&
           stage_wants(&staging, 0, plan->spare_count, err) &&
           stage_wants(&staging, plan->spare_count, plan->want_count, err) &&
           stage_extras(&staging, err) && monitor_end(monitor, err) &&
           tree_sync_folder(staging.dir, err) && check_room(staging.dir, 0, err);
}
