/* The index of releases: each channel's files and commits. Functions that give JSON give a new
 * reference. Channels are named by the id from db_release_channel(). */
#pragma once

#include <jansson.h>
#include <stddef.h>

#include "db/db.h"

/* Reading. */

/* [{id, name, version, time_ms, files, bytes, commits, public_key, fingerprint, expires_ms}], with
 * "stable" first; and the one of that name, or NULL. */
json_t *db_release_channels(DbConnection *connection, int64_t product);
json_t *db_release_channel(DbConnection *connection, int64_t product, const char *name);

/* [{version, time_ms, message, added, changed, removed}], latest first; the last three are counts.
 * A negative limit gives all. */
json_t *db_release_commits(DbConnection *connection, int64_t channel, int64_t limit,
                           int64_t offset);
/* One such row, or NULL. */
json_t *db_release_commit(DbConnection *connection, int64_t product, int64_t version);

/* [{change, path}]: "added", then "changed", then "removed". A negative limit gives all. */
json_t *db_release_changes(DbConnection *connection, int64_t product, int64_t version,
                           int64_t limit, int64_t offset);

/* A folder's children, folders first: [{name, path, kind, size, sha256, md5, executable, target}].
 * `folder` is "" or ends with a slash; `kind` is "file", "folder" or "link". */
json_t *db_release_folder(DbConnection *connection, int64_t channel, const char *folder,
                          int64_t limit, int64_t offset);
/* `parent` is written as `folder` is there. */
bool db_release_has_folder(DbConnection *connection, int64_t channel, const char *parent,
                           const char *name);

typedef struct {
    const char *path;
    const char *kind;
    int64_t size;
    const char *sha256, *md5; /* of a file, in hex */
    bool executable;
    const char *target; /* of a link */
} ReleaseEntry;

/* Goes through the entries of one kind, folder by folder, without holding them all. */
typedef void ReleaseEntryVisitor(const ReleaseEntry *entry, void *context);
void db_release_visit(DbConnection *connection, int64_t channel, const char *kind,
                      ReleaseEntryVisitor *visit, void *context);

/* Writing. */

typedef struct {
    int64_t product;
    const char *name;
    int64_t version;
    const char *step, *public_key, *fingerprint;
    int64_t expires_ms, files, bytes;
} ReleaseChannel;

typedef struct {
    char *const *paths;
    size_t count;
} ReleasePaths;

typedef struct {
    int64_t version, time_ms;
    const char *message;
    ReleasePaths added, changed, removed;
} ReleaseCommit;

/* Gives the channel's id. If its step is a new one, its entries and its log are emptied, and
 * `moved` tells the caller to add them again. */
int64_t db_release_set_channel(DbConnection *connection, const ReleaseChannel *channel,
                               bool *moved);
void db_release_add_entry(DbConnection *connection, int64_t channel, const ReleaseEntry *entry);
/* Call it for the latest commit first. */
void db_release_add_commit(DbConnection *connection, int64_t product, int64_t channel,
                           const ReleaseCommit *commit);
void db_release_remove_channel(DbConnection *connection, int64_t channel);
