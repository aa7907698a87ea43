/* Decides what a commit would publish, without reading any file's contents. */
#pragma once

#include "updater/notgit/repo.h"

/* Marks a tree that `notgit export` wrote, so that it is not published in its turn. */
#define EXPORT_MARKER ".notgit-export"

/* Lists the folder's entries in order, with sizes and modes and no hashes. What a publisher should
 * know of goes to the repo's warnings; what no player could install is an error. */
bool scan_folder(Repo *repo, Manifest *out, Error *err);
