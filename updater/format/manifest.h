/* A manifest: one version's files, folders and links. */
#pragma once

#include "updater/base/hash_index.h"
#include "updater/format/blob.h"
#include "updater/format/syntax.h"

enum { MAX_ENTRIES = 1000000, MAX_MANIFEST_BYTES = 256 << 20 };

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK } EntryKind;

typedef struct {
    char *path;
    char *target; /* of a link */
    EntryKind kind;
    bool executable;
    bool once; /* installed if it is missing, and from then on the player's */
    Content content;
    uint8_t md5[MD5_BYTES];
} Entry;

/* {0} is empty. Entries are in the byte order of their paths, so a folder precedes its contents. */
typedef struct {
    char product[NAME_SIZE];
    int64_t version;
    Entry *entries;
    size_t count, capacity;
} Manifest;

void manifest_free(Manifest *manifest);
Entry *manifest_add(Manifest *manifest, EntryKind kind, const char *path);
void manifest_sort(Manifest *manifest);
const Entry *manifest_find(const Manifest *manifest, const char *path);

/* Proves that installing it can write nowhere but inside the folder. */
bool manifest_check(const Manifest *manifest, Error *err);
/* The part of that for one link, in a sorted manifest. */
bool manifest_check_link(const Manifest *manifest, const Entry *link, Error *err);

void manifest_format(const Manifest *manifest, Buffer *out);

/* Parses and checks. The text is cut up in the process. */
bool manifest_parse(Buffer *text, Manifest *out, Error *err);

/* Adds each file's hash, with the entry's position. */
void manifest_index(const Manifest *manifest, HashIndex *index);

typedef struct {
    size_t files;
    uint64_t bytes;
} ManifestTotals;

ManifestTotals manifest_totals(const Manifest *manifest);

/* Whether a player could tell them apart. Either may be NULL. */
bool entry_equal(const Entry *a, const Entry *b);
unsigned entry_mode(const Entry *entry);

/* Goes through two manifests side by side: start with {before, after}, and each call sets `old` and
 * `new` to the entries at the next path, one of which may be NULL. */
typedef struct {
    const Manifest *before, *after;
    size_t before_position, after_position;
    const Entry *old, *new;
    const char *path;
} ManifestWalk;

bool manifest_walk_next(ManifestWalk *walk);
