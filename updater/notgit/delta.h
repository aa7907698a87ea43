/* What lies between two versions: the change list, the patches, and what players will download. */
#pragma once

#include "updater/notgit/repo.h"

typedef enum { CHANGE_ADDED, CHANGE_CHANGED, CHANGE_REMOVED } ChangeKind;
typedef enum { TRANSFER_NONE, TRANSFER_REUSED, TRANSFER_PATCH, TRANSFER_WHOLE } Transfer;

typedef struct {
    ChangeKind kind;
    char *path;             /* as change lists show it */
    const Entry *old, *new; /* borrowed from the manifests */
    Transfer transfer;
    uint64_t download_bytes;
} Change;

typedef struct {
    Change *changes;
    size_t count, capacity;
    PatchList patches;
    uint64_t download_bytes;
} Delta;

/* Patches go into the store if it has begun writing, and are otherwise only measured. */
bool delta_make(const Repo *repo, const Manifest *before, const Manifest *after, Delta *out,
                Error *err);
void delta_free(Delta *delta);

/* Fills in the lists of added, changed and removed paths. */
void delta_list(const Delta *delta, Commit *commit);

/* Adds the patch between two manifests, if it is worth having. */
bool delta_patch_manifest(const Repo *repo, const Content *before, const Content *after,
                          Delta *delta, Error *err);
