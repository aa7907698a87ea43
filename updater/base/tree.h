/* Working inside a folder without ever following a symbolic link out of it. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <sys/stat.h>

#include "common/file.h"
#include "updater/base/text_list.h"

/* These return a descriptor, or -1 with errno set. A link at any step of `path` is an error. */
int tree_open_folder(int root, const char *path);
int tree_open_parent(int root, const char *path);
int tree_open_file(int root, const char *path); /* a regular file, for reading */

/* Whether errno, after one of the above, means that there is no such thing at that path. */
bool tree_errno_is_absence(void);

/* Whether two descriptors are of one file or folder. */
bool tree_is_same(int a, int b);

/* The last component of a path, and a child's path under a folder whose path may be "". */
const char *tree_name(const char *path);
char *tree_join(const char *folder, const char *name);

/* Opens a folder directly under `dir`, making it if need be. */
bool tree_ensure_folder(int dir, const char *name, int *fd, Error *err);

/* Adds the names in a folder, and sorts the list. */
bool tree_list(int dir, TextList *names, Error *err);

/* Removes a file, or a folder with all that it holds. Nothing being there is success. */
bool tree_remove(int dir, const char *name, Error *err);

/* Makes these files or folders durable: one by one when they are few, else the whole file system
 * at once. Paths that are gone are skipped. */
bool tree_sync(int root, const TextList *paths, Error *err);

/* The same for a folder and everything directly in it. */
bool tree_sync_folder(int dir, Error *err);

/* Counts what threads write under a folder. Start it at zero. */
typedef _Atomic uint64_t SyncTally;

/* A disk may hold all that it is given in a cache of its own until it is told to sync, and then the
 * whole wait would come at the end, with nothing else to do. This only spreads that wait, and makes
 * no file durable. */
bool tree_sync_now_and_then(int dir, SyncTally *tally, uint64_t written_bytes, Error *err);
