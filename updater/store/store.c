#include "updater/store/store.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/json.h"
#include "common/text.h"
#include "updater/base/tree.h"
#include "updater/format/pack.h"

static const char SETTINGS_FORMAT[] = "notgit-store";
enum { SETTINGS_VERSION = 1, MAX_SETTINGS_BYTES = 1 << 20, MAX_GATHERED_BYTES = 64 << 10 };

bool store_open(int dir, const char *path, Store *out, Error *err) {
    *out = (Store){openat(dir, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), -1};
    return out->dir >= 0 || error_set(err, "opening %s: %m", path);
}

void store_close(Store *store) {
    fd_close(&store->dir);
    fd_close(&store->incoming);
}

static bool has_size(int dir, const char *path, uint64_t size) {
    struct stat status;
    return dir >= 0 && fstatat(dir, path, &status, 0) == 0 && (uint64_t)status.st_size == size;
}

bool store_has(const Store *store, const Blob *blob) {
    return has_size(store->dir, blob_path(&blob->hash).text, blob->size) ||
           has_size(store->incoming, blob_hex(&blob->hash).text, blob->size);
}

bool store_open_object(const Store *store, const Blob *blob, int *fd, Error *err) {
    *fd = store->incoming < 0
              ? -1
              : openat(store->incoming, blob_hex(&blob->hash).text, O_RDONLY | O_CLOEXEC);
    if (*fd < 0)
        *fd = openat(store->dir, blob_path(&blob->hash).text, O_RDONLY | O_CLOEXEC);
    if (*fd < 0 && errno == ENOENT)
        return error_set(err, "%s is missing from the store", blob_path(&blob->hash).text);
    return *fd >= 0 || error_set(err, "opening %s: %m", blob_path(&blob->hash).text);
}

bool store_load(const Store *store, const Content *content, size_t max_bytes, Buffer *out,
                Error *err) {
    const Blob *wire = content_on_wire(content);
    if (content->plain.size > max_bytes)
        return error_set(err, "%s holds more than %zu bytes", blob_path(&wire->hash).text,
                         max_bytes);
    AUTO(fd_close) int fd = -1;
    if (!store_open_object(store, wire, &fd, err))
        return false;
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    sink.buffer = out;
    return unpack_content(fd, content, &sink, err) ||
           error_wrap(err, "%s", blob_path(&wire->hash).text);
}

bool store_load_manifest(const Store *store, const Content *content, Manifest *out, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    return (store_load(store, content, MAX_MANIFEST_BYTES, &text, err) &&
            manifest_parse(&text, out, err)) ||
           error_wrap(err, "reading a manifest");
}

bool store_load_step(const Store *store, const Content *content, Step *out, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    return (store_load(store, content, MAX_STEP_BYTES, &text, err) &&
            step_parse(&text, out, err)) ||
           error_wrap(err, "reading a channel's history");
}

bool store_load_settings(const Store *store, json_t **out, Error *err) {
    return json_read_file(store->dir, STORE_SETTINGS_FILE, MAX_SETTINGS_BYTES, out, err) &&
           (header_check_json(*out, SETTINGS_FORMAT, SETTINGS_VERSION, err) ||
            error_wrap(err, STORE_SETTINGS_FILE));
}

json_t *store_settings_new(void) {
    return header_json(SETTINGS_FORMAT, SETTINGS_VERSION);
}

bool store_list_channels(const Store *store, TextList *names, Error *err) {
    AUTO(fd_close) int folder = tree_open_folder(store->dir, "channels");
    if (folder < 0)
        return errno == ENOENT || error_set(err, "opening the store's channels: %m");
    AUTO(text_list_free) TextList all = {0};
    if (!tree_list(folder, &all, err))
        return false;
    Error not_a_channel;
    for (size_t i = 0; i < all.count; i++)
        if (name_check("channel", all.items[i], &not_a_channel))
            text_list_add(names, all.items[i]);
    return true;
}

bool store_load_pointer(const Store *store, const char *channel, Head *out, Error *err) {
    if (!name_check("channel", channel, err))
        return false;
    AUTO_FREE char *path = tree_join("channels", channel);
    if (!file_read(store->dir, path, MAX_POINTER_BYTES, &out->pointer_text, err))
        return errno == ENOENT;
    if (!pointer_parse(&out->pointer_text, NULL, &out->pointer, err))
        return error_wrap(err, "%s", path);
    return text_equal(out->pointer.channel, channel) ||
           error_set(err, "%s: it was signed for the channel %s", path, out->pointer.channel);
}

bool store_follow_pointer(const Store *store, Head *head, Error *err) {
    if (!store_load_step(store, &head->pointer.step, &head->step, err) ||
        !store_load_manifest(store, &head->step.manifest, &head->manifest, err))
        return false;
    if (!sha256_equal(&head->step.manifest.plain.hash, &head->pointer.manifest) ||
        head->manifest.version != head->pointer.version ||
        !text_equal(head->manifest.product, head->pointer.delegation.product))
        return error_set(err, "the channel %s and its manifest disagree", head->pointer.channel);
    return true;
}

bool store_load_head(const Store *store, const char *channel, Head *out, Error *err) {
    return store_load_pointer(store, channel, out, err) &&
           (!out->pointer.sequence || store_follow_pointer(store, out, err));
}

void head_free(Head *head) {
    buffer_free(&head->pointer_text);
    pointer_free(&head->pointer);
    step_free(&head->step);
    manifest_free(&head->manifest);
}

bool store_load_history(const Store *store, const Pointer *pointer, CommitList *out, Error *err) {
    AUTO(hash_index_free) HashIndex seen = {0};
    Content next = pointer->step;
    for (bool more = pointer->sequence > 0; more;) {
        AUTO(step_free) Step step = {0};
        if (!store_load_step(store, &next, &step, err))
            return false;
        for (size_t i = 0; i < step.commits.count; i++) {
            Commit *commit = &step.commits.items[i];
            Sha256 key = sha256_of(&commit->version, sizeof commit->version);
            if (hash_index_add(&seen, &key, 0))
                commit_list_take(out, commit);
        }
        more = step.has_previous;
        next = step.previous;
    }
    return true;
}

bool store_begin(Store *store, Error *err) {
    fd_close(&store->incoming);
    return tree_remove(store->dir, "incoming", err) &&
           tree_ensure_folder(store->dir, "incoming", &store->incoming, err);
}

bool new_object_start(const Store *store, Monitor *monitor, NewObject *out, Error *err) {
    *out = (NewObject){.store = store, .sink = sink_to(-1, monitor)};
    if (store->incoming < 0)
        return true;
    snprintf(out->name, sizeof out->name, "new-%d", (int)gettid());
    out->sink.fd =
        openat(store->incoming, out->name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return out->sink.fd >= 0 || error_set(err, "writing to the store: %m");
}

bool new_object_start_sized(const Store *store, uint64_t size, Monitor *monitor, NewObject *out,
                            Error *err) {
    if (size > MAX_GATHERED_BYTES)
        return new_object_start(store, monitor, out, err);
    *out = (NewObject){.store = store, .sink = sink_to(-1, monitor)};
    out->sink.buffer = &out->gathered;
    return true;
}

/* Straight under its own name, since a rename costs as much as making a small file. Two threads
 * with one content write the same bytes, so neither truncates. */
static bool write_gathered(const NewObject *object, const Blob *blob, Error *err) {
    AUTO(fd_close)
    int fd = openat(object->store->incoming, blob_hex(&blob->hash).text,
                    O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return error_set(err, "writing to the store: %m");
    return fd_write_all(fd, object->gathered.data, object->gathered.size, err) ||
           error_wrap(err, "writing to the store");
}

bool new_object_keep(NewObject *object, const Blob *blob, Error *err) {
    const Store *store = object->store;
    if (store->incoming < 0 || has_size(store->dir, blob_path(&blob->hash).text, blob->size))
        return true;
    if (object->sink.buffer)
        return write_gathered(object, blob, err);
    if (renameat(store->incoming, object->name, store->incoming, blob_hex(&blob->hash).text) < 0)
        return error_set(err, "writing to the store: %m");
    object->name[0] = '\0';
    return true;
}

void new_object_free(NewObject *object) {
    if (!object->store)
        return;
    fd_close(&object->sink.fd);
    sink_free(&object->sink);
    buffer_free(&object->gathered);
    if (object->name[0])
        unlinkat(object->store->incoming, object->name, 0);
    *object = (NewObject){0};
}

bool store_add_document(const Store *store, const Buffer *text, Content *out, Error *err) {
    AUTO(buffer_free) Buffer packed = {0};
    pack_bytes(text, &packed);
    AUTO(new_object_free) NewObject object = {0};
    if (!new_object_start(store, NULL, &object, err) ||
        !sink_write(&object.sink, packed.data, packed.size, err))
        return false;
    *out = (Content){{sha256_of(text->data, text->size), text->size}, sink_finish(&object.sink)};
    return new_object_keep(&object, &out->packed, err);
}

static bool settle_object(const Store *store, const char *name, TextList *folders, Error *err) {
    Sha256 hash;
    if (!hex_decode(name, &hash, sizeof hash))
        return true;
    BlobName path = blob_path(&hash);
    AUTO_FREE char *folder = path_parent(path.text);
    /* Names come sorted, so each folder's objects come together. */
    if (!text_equal(folder, folders->items[folders->count - 1])) {
        if (!folder_create(store->dir, folder, 0777, err))
            return false;
        text_list_add(folders, folder);
    }
    return renameat(store->incoming, name, store->dir, path.text) == 0 ||
           error_set(err, "storing %s: %m", path.text);
}

bool store_settle(const Store *store, Error *err) {
    AUTO(text_list_free) TextList names = {0};
    AUTO(text_list_free) TextList folders = {0};
    text_list_add(&folders, ".");
    text_list_add(&folders, "objects");
    /* Listed first, so that nothing moves that arrived after the sync. */
    if (!tree_list(store->incoming, &names, err) || !tree_sync(store->incoming, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!settle_object(store, names.items[i], &folders, err))
            return false;
    return tree_sync(store->dir, &folders, err);
}

bool store_write_pointer(const Store *store, const char *channel, const Buffer *text, Error *err) {
    AUTO_FREE char *path = tree_join("channels", channel);
    if (!folder_create(store->dir, "channels", 0777, err) ||
        !file_replace(store->dir, path, text->data, text->size, 0666, err))
        return false;
    clock_sleep(POINTER_TRUSTED_S);
    return true;
}
