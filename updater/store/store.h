/* A store of releases: objects named by their hash, and a pointer for each channel. notgit's own
 * store, an exported tree and what a daemon keeps of a push all have this layout.
 *
 * New objects wait in incoming/ until they are on disk, so whatever is in objects/ is whole even
 * after a power cut. Reading needs no lock; there must be only one writing process. */
#pragma once

#include "updater/format/manifest.h"
#include "updater/format/pointer.h"
#include "updater/format/step.h"

typedef struct {
    int dir;
    int incoming; /* negative until writing begins */
} Store;

/* Only notgit's own store has this file. */
#define STORE_SETTINGS_FILE "store.json"

#define STORE_CLOSED ((Store){-1, -1})

bool store_open(int dir, const char *path, Store *out, Error *err);
void store_close(Store *store);

/* Reading. Objects that this process has written count as present. */

bool store_has(const Store *store, const Blob *blob);
bool store_open_object(const Store *store, const Blob *blob, int *fd, Error *err);
bool store_load(const Store *store, const Content *content, size_t max_bytes, Buffer *out,
                Error *err);
bool store_load_manifest(const Store *store, const Content *content, Manifest *out, Error *err);
bool store_load_step(const Store *store, const Content *content, Step *out, Error *err);

/* Reads the settings of a store that `notgit init` made, and checks their format. */
bool store_load_settings(const Store *store, json_t **out, Error *err);
json_t *store_settings_new(void);

bool store_list_channels(const Store *store, TextList *names, Error *err);

/* Where a channel stands. {0} if there is no such channel. */
typedef struct {
    Buffer pointer_text;
    Pointer pointer;
    Step step;
    Manifest manifest;
} Head;

/* The first fills in the pointer alone, and the second all of it. */
bool store_load_pointer(const Store *store, const char *channel, Head *out, Error *err);
bool store_load_head(const Store *store, const char *channel, Head *out, Error *err);
/* Loads the step and the manifest that a head's pointer leads to. */
bool store_follow_pointer(const Store *store, Head *head, Error *err);
void head_free(Head *head);

/* Every commit that has reached a channel, once each, latest first. */
bool store_load_history(const Store *store, const Pointer *pointer, CommitList *out, Error *err);

/* Writing. */

/* Begins writing, and drops whatever an earlier writer left unfinished. */
bool store_begin(Store *store, Error *err);

/* An object being written through its sink; each thread may have one. Before store_begin it only
 * measures. Use as AUTO(new_object_free) NewObject object = {0}. */
typedef struct {
    const Store *store;
    Sink sink;
    Buffer gathered; /* a small object, until it is kept */
    char name[32];
} NewObject;

bool new_object_start(const Store *store, Monitor *monitor, NewObject *out, Error *err);
/* The same for about `size` bytes, and quicker when they are few. It shows an object in incoming/
 * before it is whole, so no other thread may settle meanwhile. */
bool new_object_start_sized(const Store *store, uint64_t size, Monitor *monitor, NewObject *out,
                            Error *err);
/* `blob` is what the sink finished with. An object that is not kept is dropped when freed. */
bool new_object_keep(NewObject *object, const Blob *blob, Error *err);
void new_object_free(NewObject *object);

/* Stores a manifest or a step, packed. */
bool store_add_document(const Store *store, const Buffer *text, Content *out, Error *err);

/* Makes the new objects durable and moves them into objects/. */
bool store_settle(const Store *store, Error *err);

/* A server may take a pointer to be unchanged for this long after it last looked. The writer waits
 * as long before it returns, so nobody who has heard of a new release is given the old one. */
#define POINTER_TRUSTED_S 0.001

bool store_write_pointer(const Store *store, const char *channel, const Buffer *text, Error *err);
