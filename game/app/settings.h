/* The player's config.json, laid over the shipped default_config.json. */
#pragma once

#include "common/json.h"
#include "game/app/controls/bindings.h"
#include "game/engine/defs/preset.h"
#include "game/sim/kart/parts.h"

enum { URL_BYTES = 512 };

#define LARGEST_TEXT_SIZE 1.4f
#define RESOLUTION_AUTO "auto"

typedef enum { UNITS_METRIC, UNITS_IMPERIAL } Units;
typedef enum { GEARBOX_AUTOMATIC, GEARBOX_MANUAL } Gearbox;
typedef enum { CAMERA_CHASE, CAMERA_BONNET } CameraChoice;
typedef enum { PLAY_TRIAL, PLAY_RACE, PLAY_CHAMPIONSHIP } PlayMode;

/* docs/reference/launcher.md says what each means. */
typedef struct {
    int32_t version;
    char config_name[NAME_BYTES];
    bool fullscreen, vsync;
    char resolution[24];
    int32_t antialiasing;
    float target_fps, frame_cap;
    float volume, music_volume, engine_volume, effects_volume, interface_volume;
    Bindings bindings;
    int32_t units, gearbox, camera;
    bool assists, ghost;
    float text_size;
    bool no_shake, auto_accelerate;
    char server[URL_BYTES];
    bool check_updates, multiplayer, share_scores, allow_plain_http;
    /* What Single Player was left at. Laps and rivals of 0 are the ranked race's. */
    char last_track[NAME_BYTES], last_car[NAME_BYTES];
    int32_t last_mode, last_laps, last_rivals, last_ai, last_cup_ai;
    /* These are no values of last_mode and last_ai, which a version without them could not read. */
    bool last_karts, last_novice;
    char last_kart_track[NAME_BYTES], last_character[NAME_BYTES], last_kart[sizeof(KartBuildText)];
} Settings;

/* If only the player's file is at fault, it gives the defaults, and `warning` says why. */
bool settings_load(Settings *settings, Error *warning, Error *err);

/* For whatever talks to a server, which must never act on a guess: any fault is an error. */
bool settings_require(Settings *settings, Error *err);

/* Changes one key, taking `value`, and keeps all the others, known or not. It never overwrites a
 * file that it cannot read. */
bool settings_change(const char *key, json_t *value, Error *err);

/* The same for all the keys in which `after` differs from `before`. */
bool settings_save(const Settings *before, const Settings *after, Error *err);

/* Makes in `settings` the changes that turned `before` into `after`. Returns whether there are any.
 */
bool settings_follow(Settings *settings, const Settings *before, const Settings *after);

/* Renames the player's file if its contents are at fault, and says so in `notice`, which is
 * otherwise left empty. No file is overwritten, and one from a later version stays where it is. */
bool settings_set_aside(Error *notice, Error *err);

/* Accepts "1920:1080" and "1920x1080". */
bool size_parse(const char *text, int *width, int *height);

/* The product's URL with no slash at the end, for the caller to free: the one given, else the
 * setting, else the one that the game was installed from. NULL if there is none. */
char *settings_server(const Settings *settings, const char *given);
