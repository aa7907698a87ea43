/* A product's store, and the release that each of its channels is at. */
#pragma once

#include "updater/base/stamps.h"
#include "updater/store/store.h"
#include "webd/http/request.h"

/* One channel as one pointer left it. It counts references, so a reply that is under way keeps its
 * release while the channel moves on. */
typedef struct {
    atomic_int references;
    Head head;
    Prebuilt *pointer;
    /* Made when first needed. */
    bool is_indexed;                 /* under the shelf's index_lock */
    Prebuilt *report;                /* the same */
    struct Archive *_Atomic archive; /* see archive.h */
} Release;

typedef struct ProductReleases {
    const Product *product;
    Store store;
    char *repo_path; /* of a --repo's store; NULL for a product that is pushed */
    pthread_mutex_t channels_lock, index_lock, push_lock;
    int open_lock_fd, push_lock_fd; /* between the servers that share a pushed store */
    struct ShelfChannel *channels;
    size_t count, capacity;
    Error last_index_error; /* the watcher's, so that it is logged once */
} Shelf;

/* Takes over the store. */
Shelf *shelf_new(const Product *product, Store store, const char *repo_path);
void shelf_free(Shelf *shelf);

/* The channel's release as the last finished commit or push left it, or NULL. While a new pointer
 * cannot be followed, the release before it stays. */
Release *shelf_current(Shelf *shelf, const char *name);
void release_put(Release **reference);

/* Notices a store that was replaced, and lets pointers that failed to load be tried again. */
void shelf_recheck(Shelf *shelf);

/* NULL if nothing was ever published. Notices a store that another server has just made. */
Shelf *shelf_of(Server *server, Product *product);

/* The shelf of a product that takes pushes, made if it has none. NULL for one with a --repo. */
bool shelf_for_push(Server *server, Product *product, Shelf **out, Error *err);

/* The release of the request's product and `channel`, which if NULL is the query's or stable.
 * A query for a retired channel gets stable's. Where there is none it gives NULL, having refused
 * the request. */
Release *request_release(Request *request, const char *channel);
