/* The player's config.json, laid over the shipped default_config.json. */
#pragma once

#include "common/json.h"
#include "game/engine/defs/preset.h"

enum { URL_BYTES = 512 };

typedef struct {
    int32_t version;
    bool fullscreen, vsync;
    char resolution[24];
    int32_t antialiasing;
    float target_fps, volume;
    char server[URL_BYTES];
    bool share_scores, allow_plain_http;
} Settings;

/* If only the player's file is at fault, it gives the defaults, and `warning` says why. */
bool settings_load(Settings *settings, Error *warning, Error *err);

/* For whatever talks to a server, which must never act on a guess: any fault is an error. */
bool settings_require(Settings *settings, Error *err);

/* Changes one key, taking `value`, and keeps all the others, known or not. It never overwrites a
 * file that it cannot read. */
bool settings_change(const char *key, json_t *value, Error *err);

/* Accepts "1920:1080" and "1920x1080". */
bool size_parse(const char *text, int *width, int *height);

/* The product's URL with no slash at the end, for the caller to free: the one given, else the
 * setting, else the one that the game was installed from. NULL if there is none. */
char *settings_server(const Settings *settings, const char *given);
