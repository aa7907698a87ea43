#include "updater/store/receive.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"
#include "updater/format/pack.h"
#include "updater/store/reach.h"

static const char UPLOADS[] = "uploads";
enum { ABANDONED_AFTER_S = 7 * 24 * 3600 };

static bool refuse(Refusal *out, Refusal refusal) {
    *out = refusal;
    return true;
}

static char *upload_path(const Sha256 *hash) {
    return tree_join(UPLOADS, blob_hex(hash).text);
}

bool receive_begin(Store *store, Error *err) {
    AUTO(fd_close) int uploads = -1;
    AUTO(text_list_free) TextList names = {0};
    if (!tree_ensure_folder(store->dir, UPLOADS, &uploads, err) ||
        !tree_ensure_folder(store->dir, "incoming", &store->incoming, err) ||
        !tree_list(store->incoming, &names, err))
        return false;
    /* These may not have reached the disk before the last stop, so they are checked again. */
    for (size_t i = 0; i < names.count; i++)
        if (renameat(store->incoming, names.items[i], uploads, names.items[i]) < 0)
            return error_set(err, "taking up an unfinished push: %m");
    return true;
}

uint64_t receive_progress(const Store *store, const Sha256 *hash) {
    AUTO_FREE char *path = upload_path(hash);
    struct stat status;
    return fstatat(store->dir, path, &status, 0) == 0 ? (uint64_t)status.st_size : 0;
}

static bool complete_object(const Store *store, const Blob *object, int fd, Refusal *refusal,
                            Error *err) {
    AUTO_FREE char *path = upload_path(&object->hash);
    Blob found;
    if (!blob_of_file(fd, NULL, &found, err))
        return false;
    if (!blob_equal(&found, object)) {
        unlinkat(store->dir, path, 0);
        error_format(err, "the object's bytes do not have its hash; push again");
        return refuse(refusal, REFUSAL_DAMAGED);
    }
    /* Another push of the same object may have got here first. */
    return renameat(store->dir, path, store->incoming, blob_hex(&object->hash).text) == 0 ||
           errno == ENOENT || error_set(err, "keeping an upload: %m");
}

bool receive_part(const Store *store, const Blob *object, uint64_t offset, const void *bytes,
                  size_t size, Refusal *refusal, Error *err) {
    *refusal = REFUSAL_NONE;
    if (offset > object->size || size > object->size - offset) {
        error_format(err, "the part goes past the object's size");
        return refuse(refusal, REFUSAL_DAMAGED);
    }
    if (store_has(store, object))
        return true;
    uint64_t received = receive_progress(store, &object->hash);
    if (offset > received) {
        error_format(err, "only %" PRIu64 " bytes of the object are here; push again", received);
        return refuse(refusal, REFUSAL_INCOMPLETE);
    }
    /* A descriptor that outlives the object's completion must not change a checked file. */
    AUTO_FREE char *path = upload_path(&object->hash);
    AUTO(fd_close) int fd = openat(store->dir, path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0 || !monitor_lock(NULL, fd, err))
        return error_set(err, "keeping an upload: %m");
    if (store_has(store, object))
        return true;
    if (lseek(fd, (off_t)offset, SEEK_SET) < 0 || !fd_write_all(fd, bytes, size, err) ||
        (received > object->size && ftruncate(fd, (off_t)(offset + size)) < 0))
        return error_set(err, "keeping an upload: %m");
    return offset + size < object->size || complete_object(store, object, fd, refusal, err);
}

static bool check_against_channels(const Store *store, const Pointer *pointer, Refusal *refusal,
                                   Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(store, &channels, err))
        return false;
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_pointer(store, channels.items[i], &head, err))
            return false;
        const Pointer *here = &head.pointer;
        if (!public_key_equal(&here->delegation.root, &pointer->delegation.root)) {
            error_format(err, "this product was first pushed with another root key, which its "
                              "players have pinned");
            return refuse(refusal, REFUSAL_CONFLICT);
        }
        bool same_channel = text_equal(here->channel, pointer->channel);
        bool same_step = blob_equal(&here->step.plain, &pointer->step.plain);
        int64_t lowest_sequence = !same_channel ? 0 : here->sequence + !same_step;
        if (!pointer_check_order(pointer, here->delegation.serial, lowest_sequence, err))
            return refuse(refusal, REFUSAL_CONFLICT);
    }
    return true;
}

static bool check_whole(const Store *store, Head *head, Error *err) {
    AUTO(reach_free) Reach reach = {0};
    if (!store_follow_pointer(store, head, err) ||
        !reach_add_channel(&reach, store, &head->pointer, (ReachDef){.releases = 1}, err))
        return false;
    for (size_t i = 0; i < reach.count; i++)
        if (!reach.items[i].optional && !store_has(store, &reach.items[i].blob))
            return error_set(err, "%s has not been sent",
                             blob_path(&reach.items[i].blob.hash).text);
    return true;
}

/* Downloads by path are served from the plain form, which a push does not carry. */
static bool unpack_entry(const Store *store, const Entry *entry, Refusal *refusal, Error *err) {
    const Content *content = &entry->content;
    if (!content->packed.size || store_has(store, &content->plain))
        return true;
    AUTO(fd_close) int packed = -1;
    AUTO(new_object_free) NewObject object = {0};
    if (!store_open_object(store, &content->packed, &packed, err) ||
        !new_object_start(store, NULL, &object, err))
        return false;
    if (unpack_content(packed, content, &object.sink, err))
        return new_object_keep(&object, &content->plain, err);
    error_prepend(err, "unpacking %s", entry->path);
    return !object.sink.write_failed && refuse(refusal, REFUSAL_DAMAGED);
}

static bool parse_for(const char *product, const char *channel, const Buffer *text, Pointer *out,
                      Error *err) {
    if (!pointer_parse(text, NULL, out, err))
        return error_wrap(err, "the pointer");
    if (!text_equal(out->delegation.product, product) || !text_equal(out->channel, channel))
        return error_set(err, "the pointer is for the channel %s of the product %s", out->channel,
                         out->delegation.product);
    return true;
}

bool receive_pointer(const Store *store, const char *product, const char *channel,
                     const Buffer *text, Refusal *refusal, Error *err) {
    *refusal = REFUSAL_NONE;
    AUTO(head_free) Head head = {0};
    if (!parse_for(product, channel, text, &head.pointer, err))
        return refuse(refusal, REFUSAL_DAMAGED);
    if (!check_against_channels(store, &head.pointer, refusal, err))
        return false;
    if (!*refusal && !check_whole(store, &head, err)) {
        error_prepend(err, "the release is not whole");
        return refuse(refusal, REFUSAL_INCOMPLETE);
    }
    for (size_t i = 0; !*refusal && i < head.manifest.count; i++)
        if (!unpack_entry(store, &head.manifest.entries[i], refusal, err))
            return false;
    return *refusal || (store_settle(store, err) && store_write_pointer(store, channel, text, err));
}

void receive_forget_abandoned(const Store *store) {
    AUTO(fd_close) int uploads = tree_open_folder(store->dir, UPLOADS);
    AUTO(text_list_free) TextList names = {0};
    Error ignored;
    if (uploads < 0 || !tree_list(uploads, &names, &ignored))
        return;
    for (size_t i = 0; i < names.count; i++) {
        struct stat status;
        if (fstatat(uploads, names.items[i], &status, 0) == 0 &&
            time(NULL) - status.st_mtime > ABANDONED_AFTER_S)
            unlinkat(uploads, names.items[i], 0);
    }
}
