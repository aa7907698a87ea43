#include "webd/releases/shelf.h"

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "updater/base/tree.h"
#include "webd/log.h"
#include "webd/releases/archive.h"

static const double RETRY_AFTER_S = 2;

typedef struct ShelfChannel {
    char name[NAME_SIZE];
    Stamp stamp;        /* of the pointer file when it was last read */
    double looked_at_s; /* just before the file was last found to have that stamp */
    Release *release;
    double failed_at_s; /* 0 if that reading succeeded */
    bool is_retry_due;
} Channel;

Shelf *shelf_new(const Product *product, Store store, const char *repo_path) {
    Shelf *shelf = memory_zeroed(1, sizeof *shelf);
    shelf->product = product;
    shelf->store = store;
    shelf->open_lock_fd = shelf->push_lock_fd = -1;
    shelf->repo_path = repo_path ? text_copy(repo_path) : NULL;
    pthread_mutex_init(&shelf->channels_lock, NULL);
    pthread_mutex_init(&shelf->index_lock, NULL);
    pthread_mutex_init(&shelf->push_lock, NULL);
    return shelf;
}

void shelf_free(Shelf *shelf) {
    if (!shelf)
        return;
    for (size_t i = 0; i < shelf->count; i++)
        release_put(&shelf->channels[i].release);
    free(shelf->channels);
    free(shelf->repo_path);
    store_close(&shelf->store);
    fd_close(&shelf->open_lock_fd);
    fd_close(&shelf->push_lock_fd);
    pthread_mutex_destroy(&shelf->channels_lock);
    pthread_mutex_destroy(&shelf->index_lock);
    pthread_mutex_destroy(&shelf->push_lock);
    free(shelf);
}

void release_put(Release **reference) {
    Release *release = STEAL(*reference);
    if (!release || --release->references > 0)
        return;
    head_free(&release->head);
    prebuilt_release(&release->pointer);
    prebuilt_release(&release->report);
    archive_free(release->archive);
    free(release);
}

static bool load_release(const Shelf *shelf, const char *channel, Release **out, Error *err) {
    AUTO(release_put) Release *release = memory_zeroed(1, sizeof *release);
    release->references = 1;
    Head *head = &release->head;
    if (!store_load_head(&shelf->store, channel, head, err))
        return false;
    if (!text_equal(head->pointer.delegation.product, shelf->product->name))
        return error_set(err, "its pointer is not this product's");
    release->pointer =
        prebuilt_new(&(PrebuiltDef){TYPE_BYTES, head->pointer_text.data, head->pointer_text.size});
    /* A step can list every file twice over, and serving needs none of that. */
    patch_list_free(&head->step.patches);
    release_put(out);
    *out = STEAL(release);
    malloc_trim(0);
    return true;
}

static void reload(const Shelf *shelf, Channel *channel, const Stamp *stamp) {
    Error err;
    bool is_loaded = load_release(shelf, channel->name, &channel->release, &err);
    if (is_loaded)
        log_info("serving version %lld of %s on %s",
                 (long long)channel->release->head.pointer.version, shelf->product->name,
                 channel->name);
    else if (!stamp_equal(stamp, &channel->stamp))
        log_error("cannot serve the latest of %s on %s: %s", shelf->product->name, channel->name,
                  err.message);
    channel->stamp = *stamp;
    channel->failed_at_s = is_loaded ? 0 : clock_seconds();
    channel->is_retry_due = false;
}

static Channel *find_channel(const Shelf *shelf, const char *name) {
    for (size_t i = 0; i < shelf->count; i++)
        if (text_equal(shelf->channels[i].name, name))
            return &shelf->channels[i];
    return NULL;
}

static Channel *find_or_add(Shelf *shelf, const char *name) {
    Channel *channel = find_channel(shelf, name);
    if (channel)
        return channel;
    channel = ARRAY_PUSH(shelf->channels, shelf->count, shelf->capacity);
    text_store(channel->name, sizeof channel->name, name);
    return channel;
}

static Release *share(Release *release) {
    if (release)
        release->references++;
    return release;
}

static Release *recall(Shelf *shelf, const char *name, double now_s) {
    pthread_mutex_lock(&shelf->channels_lock);
    const Channel *channel = find_channel(shelf, name);
    bool is_fresh = channel && now_s - channel->looked_at_s < POINTER_TRUSTED_S;
    Release *release = is_fresh ? share(channel->release) : NULL;
    pthread_mutex_unlock(&shelf->channels_lock);
    return release;
}

static Release *look_up(Shelf *shelf, const char *name, double now_s) {
    char path[sizeof "channels/" + NAME_SIZE];
    struct stat status;
    Error not_a_name;
    if (!name_check("channel", name, &not_a_name))
        return NULL;
    snprintf(path, sizeof path, "channels/%s", name);
    if (fstatat(shelf->store.dir, path, &status, 0) < 0)
        return NULL;
    Stamp stamp = stamp_of(&status);
    pthread_mutex_lock(&shelf->channels_lock);
    Channel *channel = find_or_add(shelf, name);
    if (channel->is_retry_due || !stamp_equal(&stamp, &channel->stamp))
        reload(shelf, channel, &stamp);
    channel->looked_at_s = now_s;
    Release *release = share(channel->release);
    pthread_mutex_unlock(&shelf->channels_lock);
    return release;
}

/* Looking at the pointer file, rather than waiting to be told of a change, serves a commit at once
 * on any file system. Under load, one look does for many requests. */
Release *shelf_current(Shelf *shelf, const char *name) {
    double now_s = clock_seconds();
    return recall(shelf, name, now_s) ?: look_up(shelf, name, now_s);
}

void shelf_recheck(Shelf *shelf) {
    /* In one step, since other threads are using the descriptor. */
    AUTO(fd_close)
    int dir = shelf->repo_path ? open(shelf->repo_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (dir >= 0 && !tree_is_same(dir, shelf->store.dir))
        dup3(dir, shelf->store.dir, O_CLOEXEC);
    pthread_mutex_lock(&shelf->channels_lock);
    for (size_t i = 0; i < shelf->count; i++) {
        Channel *channel = &shelf->channels[i];
        channel->is_retry_due =
            channel->failed_at_s > 0 && clock_seconds() - channel->failed_at_s > RETRY_AFTER_S;
    }
    pthread_mutex_unlock(&shelf->channels_lock);
}

Release *request_release(Request *request, const char *channel) {
    Product *product = request_product(request);
    Shelf *shelf = shelf_of(request_server(request), product);
    bool is_from_query = !channel;
    if (is_from_query)
        channel = request_query(request, "channel") ?: DEFAULT_CHANNEL;
    Release *release = shelf ? shelf_current(shelf, channel) : NULL;
    if (is_from_query && release && release->head.pointer.retired) {
        release_put(&release);
        release = shelf_current(shelf, DEFAULT_CHANNEL);
    }
    if (!release)
        request_refuse(request, 404, "no_release",
                       "Nothing has been published for %s on the channel %.64s.", product->name,
                       channel);
    return release;
}
