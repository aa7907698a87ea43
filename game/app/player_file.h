/* The small JSON files in the player's folder. */
#pragma once

#include <sys/types.h>

#include "common/fields/json.h"

/* Leaves `json` NULL if there is no such file. One from a later version is refused. */
bool player_file_read(const char *name, int version, json_t **json, Error *err);

/* The same, into a struct that stays as it was if there is no file. Unknown keys are ignored. */
bool player_file_load(const char *name, int version, const Schema *schema, void *value,
                      Arena *arena, Error *err);

/* Makes the folder if need be. */
bool player_file_write(const char *name, const json_t *json, mode_t mode, Error *err);
