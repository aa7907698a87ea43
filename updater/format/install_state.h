/* What an install remembers, in .update/state.json. The updater keeps it, and the daemon writes
 * the first one into install.tar.gz. */
#pragma once

#include "updater/format/pointer.h"

#define STATE_FILE "state.json"
#define MANIFESTS_FOLDER "manifests"

typedef struct {
    int64_t version; /* 0 for none */
    char channel[NAME_SIZE];
    Content manifest;
} InstalledRelease;

typedef struct {
    char *url;
    TextList mirrors, publisher_mirrors;
    PublicKey key;
    char product[NAME_SIZE], channel[NAME_SIZE];
    int64_t key_serial;
    json_t *sequences; /* the highest seen, by channel, under that key serial */
    InstalledRelease current, previous;
    bool rolled_back; /* `previous` is the release that a rollback left */
} InstallState;

void install_state_free(InstallState *state);

/* `too_new`, if given, tells a state from a newer updater apart from a damaged one. */
bool install_state_read(int dir, const char *path, InstallState *out, bool *too_new, Error *err);
void install_state_format(const InstallState *state, Buffer *out);

/* Refuses a pointer for another product or channel, or an older one than this install has seen. */
bool install_state_check(const InstallState *state, const Pointer *pointer, Error *err);

/* Remembers a pointer that passed, so that older ones no longer do. */
void install_state_observe(InstallState *state, const Pointer *pointer);
