/* Where assets come from: the pack or our data folders, the player's content, and single files.
 * The library remembers the last good version of each file, so a broken one costs only itself. */
#pragma once

#include "game/engine/data/assets.h"

typedef struct Library Library;

typedef struct {
    Catalog catalog;
    const char *pack_file;        /* our data, baked; or else */
    const char *shipped_roots[2]; /* folders that hold the kinds' folders */
    const char *player_root;      /* optional, and need not exist */
} LibraryDef;

/* Lets the game refuse a set that loads but that it cannot run. */
typedef struct {
    bool (*accepts)(void *context, const Assets *assets, Error *err);
    void *context;
} AssetJudge;

bool library_open(const LibraryDef *def, Library **out, Error *err);
void library_close(Library **handle);

/* Both add one asset that must load, as a player's. library_add_file names it after the file,
 * changing the name if that is taken, and the file is watched like the rest. */
bool library_add_file(Library *library, const AssetKind *kind, const char *path,
                      char name[NAME_BYTES], Error *err);
void library_add_text(Library *library, const AssetKind *kind, const char *name, const char *json);

/* Fails if our data or an added asset is broken. Broken files of the player's are left out and
 * listed as problems. The caller frees the set. */
bool library_load(Library *library, Assets **out, Error *err);

/* Looks for files that were saved, added or removed. Returns a new set if any change could be
 * taken, else NULL. Changes that could not are listed as problems, and tried again with the next.
 */
Assets *library_reload(Library *library, const AssetJudge *judge);

/* The message for each file that is set aside, in turn; NULL after the last. */
const char *library_problem(const Library *library, size_t index);

/* A loaded JSON file as it was written, or NULL. */
const Buffer *library_text_of(const Library *library, const AssetKind *kind, const char *name);

/* Bakes a set that this library has just loaded. */
void library_write_pack(const Library *library, const Assets *assets, Buffer *pack);
