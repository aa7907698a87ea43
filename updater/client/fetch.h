/* Downloads, with resuming, retries and mirrors. Nothing fetched is trusted until it is checked. */
#pragma once

#include "common/http.h"
#include "updater/base/workers.h"
#include "updater/format/install_state.h"

/* Use as AUTO(fetcher_free) Fetcher fetcher = {0}. */
typedef struct {
    TextList urls;
    atomic_size_t preferred; /* the address that last answered well */
    CURL *handles[MAX_WORKERS];
    Monitor *monitor;
    _Atomic uint64_t file_bytes; /* received by fetch_object */
} Fetcher;

/* Takes the install's address, then the player's mirrors, then the publisher's. Call it again to
 * add any that are new. */
void fetcher_add_addresses(Fetcher *fetcher, const InstallState *state);
void fetcher_free(Fetcher *fetcher);

/* The channel's pointer, from the first address that has one which the install can accept. */
bool fetch_pointer(Fetcher *fetcher, const InstallState *state, Pointer *out, Error *err);

/* Fills `fd`, which is open for reading and writing, going on from any bytes that it holds. */
bool fetch_object(Fetcher *fetcher, int worker, const Blob *blob, int fd, Error *err);

/* The plain bytes of a step, a manifest or a manifest's patch. */
bool fetch_document(Fetcher *fetcher, const Content *content, size_t max_bytes, Buffer *out,
                    Error *err);
