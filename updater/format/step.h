/* A step: one move of a channel. It names the new manifest, tells what is new, lists patches from
 * the release before, and names the step before, so a channel's history is a chain of hashes. */
#pragma once

#include "updater/base/text_list.h"
#include "updater/format/blob.h"

enum {
    MAX_STEP_BYTES = 128 << 20,
    MAX_MESSAGE_BYTES = 64 << 10,
    /* Servers keep, and updaters use, the patches of this many of a channel's latest steps. */
    PATCHED_STEPS = 16,
};

/* One entry of the change log. An empty folder's path ends with a slash. */
typedef struct {
    int64_t version, time_s;
    char *message;
    TextList added, changed, removed;
} Commit;

typedef struct {
    Commit *items; /* newest first */
    size_t count, capacity;
} CommitList;

typedef struct {
    Blob from, to; /* plain contents; of `from`, only the hash is recorded */
    Blob patch;
} Patch;

typedef struct {
    Patch *items;
    size_t count, capacity;
} PatchList;

typedef struct {
    int64_t version;
    Content manifest;
    bool has_previous;
    Content previous;
    Sha256 previous_manifest;
    CommitList commits;
    PatchList patches; /* for files, and for the manifest itself */
} Step;

void commit_free(Commit *commit);
json_t *commit_to_json(const Commit *commit);
bool commit_from_json(const json_t *json, Commit *out);

void commit_list_free(CommitList *list);
/* Takes over what the commit owns, and leaves it empty. */
void commit_list_take(CommitList *list, Commit *commit);
json_t *commit_list_to_json(const CommitList *list);

void patch_list_free(PatchList *list);
void patch_list_add(PatchList *list, const Patch *patch);

void step_free(Step *step);
void step_format(const Step *step, Buffer *out);
bool step_parse(const Buffer *text, Step *out, Error *err);
