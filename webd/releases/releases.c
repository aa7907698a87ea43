#include "webd/releases/releases.h"

#include <semaphore.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "updater/base/tree.h"
#include "updater/store/receive.h"
#include "webd/log.h"
#include "webd/releases/handlers.h"

#define WATCH_INTERVAL_S 0.2

enum { MAX_QUERY_BYTES = 1 << 20 };

static const Parameter CHANNEL = {"channel", "The release channel; stable if absent."};
const Parameter PART_OFFSET = {"offset", "Where in the object the part begins.",
                               .max = MAX_BLOB_BYTES};
const Parameter OBJECT_SIZE = {"size", "The size of the whole object.", .max = MAX_BLOB_BYTES,
                               .required = true};

const Route RELEASE_ROUTES[] = {
    {"GET", "/:product/channels/:channel", pointer_get, "A channel's signed pointer", ACCESS_ANYONE,
     .produces = TYPE_BYTES},
    {"GET", "/:product/objects/:prefix/:rest", object_get, "An object of a release, by its SHA-256",
     ACCESS_ANYONE, .produces = TYPE_BYTES},
    {"GET", "/:product/download/*path", download_get, "A file of the current release",
     ACCESS_ANYONE, .query = QUERY(&CHANNEL), .produces = TYPE_BYTES},
    {"GET", "/:product/install.tar.gz", archive_get, "The current release, ready to update itself",
     ACCESS_ANYONE, ON_WORKER, .query = QUERY(&CHANNEL), .produces = "application/gzip"},
    {"GET", "/:product/json/fullreport", report_get, "Every file's hashes, and every commit",
     ACCESS_ANYONE, ON_WORKER, .query = QUERY(&CHANNEL), .reply_schema = "FullReport"},
    {"GET", "/:product/json/channels", channels_get, "The release channels and their versions",
     ACCESS_ANYONE, .reply_schema = "Channels"},
    {"POST", "/:product/push/missing", missing_post, "Which of these objects a push has to send",
     ACCESS_PUBLISHER, ON_WORKER, .max_body_bytes = MAX_QUERY_BYTES},
    {"PUT", "/:product/push/objects/:hash", part_put, "Send part of an object", ACCESS_PUBLISHER,
     ON_WORKER, .max_body_bytes = PUSH_PART_BYTES, .query = QUERY(&OBJECT_SIZE, &PART_OFFSET),
     .consumes = TYPE_BYTES},
    {"PUT", "/:product/push/channels/:channel", pointer_put, "Make a whole release live",
     ACCESS_PUBLISHER, ON_WORKER, .max_body_bytes = MAX_POINTER_BYTES, .consumes = TYPE_BYTES},
    {0},
};

typedef struct Releases {
    char *pushed_folder;
    pthread_mutex_t shelves_lock; /* for adding one */
    sem_t stop;
    pthread_t watcher;
    bool is_watching;
} Releases;

bool releases_refresh(Server *server, Product *product, Error *err) {
    Shelf *shelf = product->releases;
    if (!shelf)
        return true;
    pthread_mutex_lock(&shelf->index_lock);
    bool refreshed = index_update(server->db, product, err);
    pthread_mutex_unlock(&shelf->index_lock);
    return refreshed || error_wrap(err, "indexing %s", product->name);
}

static void watch_product(Server *server, Product *product) {
    Shelf *shelf = shelf_of(server, product);
    if (!shelf)
        return;
    shelf_recheck(shelf);
    Error err = {""};
    if (releases_refresh(server, product, &err))
        err.message[0] = '\0';
    else if (!text_equal(err.message, shelf->last_index_error.message))
        log_error("%s", err.message);
    shelf->last_index_error = err;
}

/* Requests for releases look at the store themselves; this keeps the website's index current. */
static void *watch(void *context) {
    Server *server = context;
    struct timespec until;
    do {
        Product *product;
        for (int i = 0; (product = products_at(server->products, i)); i++)
            watch_product(server, product);
        until = clock_deadline(WATCH_INTERVAL_S);
    } while (sem_clockwait(&server->releases->stop, CLOCK_MONOTONIC, &until) < 0);
    return NULL;
}

static bool add_repo(Server *server, const char *folder, Error *err) {
    AUTO_FREE char *path = tree_join(folder, STORE_FOLDER);
    AUTO(store_close) Store store = STORE_CLOSED;
    AUTO_JSON json_t *settings = NULL;
    if (!store_open(AT_FDCWD, path, &store, err))
        return error_set(err, "%s; run 'notgit init --product NAME' in the folder", err->message);
    Product *product;
    if (!store_load_settings(&store, &settings, err) ||
        !products_ensure(server->products, json_text_at(settings, "product", ""), &product, err))
        return false;
    if (product->releases)
        return error_set(err, "another --repo already publishes %s", product->name);
    product->releases = shelf_new(product, store, path);
    store = STORE_CLOSED;
    return true;
}

static bool open_lock(const Releases *releases, const Product *product, const char *purpose,
                      int *fd, Error *err) {
    AUTO_FREE char *path =
        text_format("%s/.%s.%s", releases->pushed_folder, product->name, purpose);
    *fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return *fd >= 0 || error_set(err, "opening %s: %m", path);
}

/* What a stopped server left half done is taken up only while no other server has the store open,
 * since it could belong to a push that is under way there. */
static bool join_store(const Releases *releases, Shelf *shelf, Error *err) {
    if (!open_lock(releases, shelf->product, "open", &shelf->open_lock_fd, err) ||
        !open_lock(releases, shelf->product, "push", &shelf->push_lock_fd, err))
        return false;
    bool is_alone = flock(shelf->open_lock_fd, LOCK_EX | LOCK_NB) == 0;
    if (is_alone && !receive_begin(&shelf->store, err))
        return false;
    if (flock(shelf->open_lock_fd, LOCK_SH) < 0)
        return error_set(err, "locking a file in %s: %m", releases->pushed_folder);
    return is_alone ||
           tree_ensure_folder(shelf->store.dir, "incoming", &shelf->store.incoming, err);
}

static bool open_pushed(const Releases *releases, Product *product, const char *path, Error *err) {
    Store store = STORE_CLOSED;
    if (!folder_create(AT_FDCWD, path, 0777, err) || !store_open(AT_FDCWD, path, &store, err))
        return false;
    Shelf *shelf = shelf_new(product, store, NULL);
    if (join_store(releases, shelf, err))
        product->releases = shelf;
    else
        shelf_free(shelf);
    return product->releases;
}

static bool add_pushed(Releases *releases, Product *product, bool create, Error *err) {
    if (product->releases)
        return true;
    AUTO_FREE char *path = tree_join(releases->pushed_folder, product->name);
    if (!create && !file_exists(AT_FDCWD, path))
        return true;
    pthread_mutex_lock(&releases->shelves_lock);
    bool added = product->releases || open_pushed(releases, product, path, err);
    pthread_mutex_unlock(&releases->shelves_lock);
    return added;
}

Shelf *shelf_of(Server *server, Product *product) {
    Error err;
    if (!add_pushed(server->releases, product, false, &err))
        log_error("the releases of %s: %s", product->name, err.message);
    return product->releases;
}

bool shelf_for_push(Server *server, Product *product, Shelf **out, Error *err) {
    bool added = add_pushed(server->releases, product, true, err);
    Shelf *shelf = product->releases;
    *out = added && !shelf->repo_path ? shelf : NULL;
    return added;
}

/* In a shared database, the index of a product that has no store here is another server's. */
static bool take_up(Server *server, Product *product, Error *err) {
    return add_pushed(server->releases, product, false, err) &&
           (product->releases || db_is_shared(server->db) ||
            index_update(server->db, product, err));
}

bool releases_start(Server *server, Error *err) {
    const Options *options = &server->options;
    Releases *releases = server->releases = memory_zeroed(1, sizeof *releases);
    releases->pushed_folder =
        options->releases ? text_copy(options->releases) : tree_join(options->data, "releases");
    pthread_mutex_init(&releases->shelves_lock, NULL);
    sem_init(&releases->stop, 0, 0);
    for (int i = 0; i < options->repos.count; i++)
        if (!add_repo(server, options->repos.items[i], err))
            return error_wrap(err, "--repo %s", options->repos.items[i]);
    Product *product;
    for (int i = 0; (product = products_at(server->products, i)); i++) {
        if (!take_up(server, product, err))
            return error_wrap(err, "the releases of %s", product->name);
        watch_product(server, product);
    }
    releases->is_watching = pthread_create(&releases->watcher, NULL, watch, server) == 0;
    return releases->is_watching || error_set(err, "cannot start a thread to watch for commits");
}

void releases_stop(Server *server) {
    Releases *releases = server->releases;
    if (!releases)
        return;
    sem_post(&releases->stop);
    if (releases->is_watching)
        pthread_join(releases->watcher, NULL);
    Product *product;
    for (int i = 0; (product = products_at(server->products, i)); i++)
        shelf_free(atomic_exchange(&product->releases, NULL));
    free(releases->pushed_folder);
    sem_destroy(&releases->stop);
    pthread_mutex_destroy(&releases->shelves_lock);
    memory_release(&server->releases);
}
