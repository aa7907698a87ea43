/* A published folder: its store, its settings and its record of commits, held under a lock. */
#pragma once

#include "updater/store/store.h"

enum { DEFAULT_LIFETIME_DAYS = 90, MAX_LIFETIME_DAYS = 3650 };

typedef struct {
    int folder;
    Store store;
    Delegation delegation;
    char *delegation_lines;
    int64_t lifetime_days; /* of each signed pointer */
    TextList mirrors;
    TextList known_channels; /* all that have had a pointer; see channels_remember() */
    int64_t newest_version;  /* 0 before the first commit */
    Monitor *monitor;
    TextList warnings;
} Repo;

#define REPO_CLOSED ((Repo){.folder = -1, .store = STORE_CLOSED})

/* Opens and locks the folder's store, making an empty one if `create` is set; its delegation is
 * then all zero. A commit that was cut short is taken back. */
bool repo_open(const char *path, bool create, Monitor *monitor, Repo *out, Error *err);
void repo_close(Repo *repo);

/* The nearest folder above `path` that has a store, for the caller to free; or NULL. */
char *repo_find_above(const char *path);

bool repo_save_settings(const Repo *repo, Error *err);

/* What .notgit/commits/ holds of one version. */
typedef struct {
    Commit commit;
    char channel[NAME_SIZE]; /* where it was committed */
    int64_t sequence;        /* of the pointer that was to publish it */
    int64_t parent;          /* the version that its lists of files compare with; 0 for none */
    Content manifest;
} Record;

bool repo_load_record(const Repo *repo, int64_t version, Record *out, Error *err);
bool repo_save_record(const Repo *repo, const Record *record, Error *err);
void record_free(Record *record);

/* Fails, saying why, unless the store still has the version's manifest. */
bool repo_load_version(const Repo *repo, int64_t version, Record *record, Manifest *manifest,
                       Error *err);
