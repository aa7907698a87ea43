/* Turns the working folder into a manifest whose files are all in the store. */
#pragma once

#include "updater/notgit/repo.h"

/* Files that `known` holds, and that have not been touched since they were last read, are not read
 * again. If the store has not begun writing, this only measures. */
bool snapshot_take(Repo *repo, const Manifest *known, Manifest *out, Error *err);

/* Opens a file's plain contents: from the store, or in a preview from the working folder. */
bool snapshot_open(const Repo *repo, const Entry *entry, int *fd, Error *err);
