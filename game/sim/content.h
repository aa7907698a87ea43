/* The game's data: which kinds there are, and where they are kept. */
#pragma once

#include "game/engine/data/library.h"

extern const AssetKind *const GAME_CATALOG[];

/* $XDG_DATA_HOME/kerbside/NAME, for the caller to free. */
char *player_path(const char *name);
/* NAME in the share/kerbside folder beside the program's own, for the caller to free. */
char *shipped_path(const char *name);

/* With a `source` folder, which holds cardata/ and game/data/, our data comes from there and not
 * from the pack. */
bool content_open(const char *source, bool with_players, Library **out, Error *err);

/* Tells of the player's files that were left out, on stderr. */
void content_warn(const Library *library, const char *program);

/* Gives the asset's name for a word of a command line, adding the file if the word is a path. */
bool content_name_or_file(Library *library, const AssetKind *kind, const char *given,
                          char name[NAME_BYTES], Error *err);
