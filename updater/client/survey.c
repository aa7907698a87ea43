#include "updater/client/survey.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"
#include "updater/base/tree.h"
#include "updater/base/workers.h"

enum { BATCH_SLOTS = 512 };

typedef struct {
    int root;
    Survey *survey;
} Looking;

/* The folder that the last path was in; sorted paths mostly share one. */
typedef struct {
    int root;
    char *path;
    int fd; /* negative if it is not a real folder */
} Cursor;

typedef struct {
    const Install *install;
    Slot **slots;
    size_t count, capacity;
    uint64_t bytes;
} Unhashed;

static void cursor_free(Cursor *cursor) {
    free(cursor->path);
    fd_close(&cursor->fd);
}

static void unhashed_free(Unhashed *unhashed) {
    free(unhashed->slots);
}

static bool cursor_move_to_parent(Cursor *cursor, const char *path, Error *err) {
    size_t length = (size_t)(tree_name(path) - path);
    if (cursor->path && strlen(cursor->path) == length && strncmp(cursor->path, path, length) == 0)
        return true;
    cursor_free(cursor);
    cursor->path = text_format("%.*s", (int)length, path);
    cursor->fd = tree_open_parent(cursor->root, path);
    return cursor->fd >= 0 || tree_errno_is_absence() ||
           error_set(err, "opening the folder %s: %m", cursor->path);
}

static bool link_matches(int dir, const Entry *entry) {
    if (!entry || entry->kind != ENTRY_LINK)
        return false;
    char target[MAX_PATH_BYTES + 2] = "";
    return readlinkat(dir, tree_name(entry->path), target, sizeof target - 1) > 0 &&
           text_equal(target, entry->target);
}

static bool look(Cursor *cursor, Slot *slot, Error *err) {
    if (!cursor_move_to_parent(cursor, slot->path, err))
        return false;
    if (cursor->fd < 0)
        return true;
    struct stat status;
    if (fstatat(cursor->fd, tree_name(slot->path), &status, AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT || error_set(err, "reading %s: %m", slot->path);
    slot->stamp = stamp_of(&status);
    slot->executable = status.st_mode & S_IXUSR;
    if (S_ISDIR(status.st_mode)) {
        slot->found = FOUND_FOLDER;
        slot->is_old = slot->old && slot->old->kind == ENTRY_FOLDER;
        slot->is_new = slot->new && slot->new->kind == ENTRY_FOLDER;
    } else if (S_ISLNK(status.st_mode)) {
        slot->found = FOUND_LINK;
        slot->is_old = link_matches(cursor->fd, slot->old);
        slot->is_new = link_matches(cursor->fd, slot->new);
    } else {
        slot->found = S_ISREG(status.st_mode) ? FOUND_FILE : FOUND_OTHER;
    }
    return true;
}

static bool look_at_batch(void *context, size_t batch, int worker UNUSED, Error *err) {
    const Looking *looking = context;
    AUTO(cursor_free) Cursor cursor = {.root = looking->root, .fd = -1};
    size_t end = MIN((batch + 1) * BATCH_SLOTS, looking->survey->count);
    for (size_t i = batch * BATCH_SLOTS; i < end; i++)
        if (!look(&cursor, &looking->survey->slots[i], err))
            return false;
    return true;
}

static bool holds(const Slot *slot, const Entry *entry) {
    return entry && entry->kind == ENTRY_FILE &&
           blob_equal(&entry->content.plain, &(Blob){slot->hash, slot->stamp.size});
}

static void set_hash(Slot *slot, const Sha256 *hash) {
    slot->hash = *hash;
    slot->is_hashed = true;
    slot->is_old = holds(slot, slot->old);
    slot->is_new = holds(slot, slot->new);
}

static bool hash_slot(void *context, size_t index, int worker UNUSED, Error *err) {
    const Unhashed *unhashed = context;
    Slot *slot = unhashed->slots[index];
    AUTO(fd_close) int fd = tree_open_file(unhashed->install->root, slot->path);
    /* A file that cannot be read is as good as a wrong one, and is replaced like one. */
    if (fd < 0)
        return errno == EACCES || tree_errno_is_absence() ||
               error_set(err, "reading %s: %m", slot->path);
    bool is_settled = stamp_is_settled(&slot->stamp);
    Blob blob;
    if (!blob_of_file(fd, unhashed->install->monitor, &blob, err))
        return error_wrap(err, "reading %s", slot->path);
    slot->stamp_is_usable = is_settled;
    set_hash(slot, &blob.hash);
    return true;
}

static void recall_or_queue(Slot *slot, const Stamps *stamps, SurveyDepth depth, Unhashed *queue) {
    if (slot->found != FOUND_FILE || (slot->new && slot->new->once))
        return;
    bool is_leaving = slot->old && !entry_equal(slot->old, slot->new);
    bool may_recall = depth == SURVEY_QUICK || (depth == SURVEY_CAREFUL && !is_leaving);
    Sha256 hash;
    if (may_recall && stamps_find(stamps, &slot->stamp, &hash)) {
        slot->stamp_is_usable = true;
        set_hash(slot, &hash);
        return;
    }
    *ARRAY_PUSH(queue->slots, queue->count, queue->capacity) = slot;
    queue->bytes += slot->stamp.size;
}

bool survey_take(const Install *install, const Manifest *old, const Manifest *new,
                 SurveyDepth depth, Survey *out, Error *err) {
    out->slots = memory_zeroed(old->count + new->count + 1, sizeof(Slot));
    for (ManifestWalk walk = {old, new}; manifest_walk_next(&walk);)
        out->slots[out->count++] = (Slot){.path = walk.path, .old = walk.old, .new = walk.new};
    WorkersDef looking = {look_at_batch, &(Looking){install->root, out},
                          howmany(out->count, BATCH_SLOTS)};
    if (install->root >= 0 && !workers_run(&looking, err))
        return false;
    AUTO(stamps_free) Stamps stamps = {0};
    AUTO(unhashed_free) Unhashed queue = {.install = install};
    if (install->meta >= 0)
        stamps_load(install->meta, &stamps);
    for (size_t i = 0; i < out->count; i++)
        recall_or_queue(&out->slots[i], &stamps, depth, &queue);
    out->learned_hashes = queue.count > 0;
    return queue.count == 0 ||
           (monitor_begin(install->monitor, STAGE_READING, queue.bytes, err) &&
            workers_run(&(WorkersDef){hash_slot, &queue, queue.count, .monitor = install->monitor},
                        err) &&
            monitor_end(install->monitor, err));
}

void survey_free(Survey *survey) {
    free(survey->slots);
    *survey = (Survey){0};
}

void survey_note_placed(const Install *install, Slot *slot, int64_t staged_ns) {
    struct stat status;
    slot->stamp_is_usable = false;
    if (slot->new->kind != ENTRY_FILE ||
        fstatat(install->root, slot->path, &status, AT_SYMLINK_NOFOLLOW) < 0)
        return;
    slot->stamp = stamp_of(&status);
    slot->hash = slot->new->content.plain.hash;
    slot->stamp_is_usable = slot->stamp.modified_ns <= staged_ns;
}

void survey_remember(const Install *install, const Survey *survey) {
    AUTO(stamps_free) Stamps stamps = {0};
    for (size_t i = 0; i < survey->count; i++)
        if (survey->slots[i].stamp_is_usable)
            stamps_add(&stamps, &survey->slots[i].stamp, &survey->slots[i].hash);
    if (install->meta >= 0)
        stamps_save(install->meta, &stamps);
}
