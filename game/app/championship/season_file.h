/* The championship that is under way, in the player's championship.json, and the kart cup, in
 * kart_cup.json. `mode` says which. */
#pragma once

#include "game/sim/race/championship.h"

bool season_file_exists(Mode mode);
/* With no file, `found` is false. Errors name the file. */
bool season_file_load(Mode mode, Season *season, bool *found, Error *err);
bool season_file_save(const Season *season, Error *err);
bool season_file_remove(Mode mode, Error *err);
/* For one that cannot be used: moves it to a name that is free, and gives that for the caller to
 * free. NULL on failure. */
char *season_file_set_aside(Mode mode, Error *err);
