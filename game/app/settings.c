#include "game/app/settings.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>

#include "common/fields/json.h"
#include "common/file.h"
#include "common/text.h"
#include "game/sim/content.h"
#include "game/sim/race/setup.h"
#include "updater/client/update.h"

enum { SETTINGS_FORMAT_VERSION = 1, SETTINGS_MAX_BYTES = 1 << 20 };
enum { SMALLEST_SIDE = 160, LARGEST_SIDE = 16384 };

bool size_parse(const char *text, int *width, int *height) {
    AUTO_FREE char *first = text_copy(text);
    char *second = strpbrk(first, ":x");
    int64_t sides[2];
    if (second)
        *second++ = '\0';
    if (!second || !text_to_integer(first, &sides[0]) || !text_to_integer(second, &sides[1]))
        return false;
    for (int i = 0; i < 2; i++)
        if (sides[i] < SMALLEST_SIDE || sides[i] > LARGEST_SIDE)
            return false;
    *width = (int)sides[0];
    *height = (int)sides[1];
    return true;
}

static bool check_settings(const void *value, Error *err) {
    const Settings *settings = value;
    int width, height;
    return text_equal(settings->resolution, RESOLUTION_AUTO) ||
           size_parse(settings->resolution, &width, &height) ||
           error_set(
               err,
               "resolution is \"%s\", expected \"auto\" or such as \"1920:1080\", from %d to %d",
               settings->resolution, SMALLEST_SIDE, LARGEST_SIDE);
}

/* The defaults are in default_config.json. */
static const Field FIELDS[] = {
    FIELD(Settings, version, FIELD_INT, .min = 1, .max = SETTINGS_FORMAT_VERSION, .required = true),
    FIELD(Settings, config_name, FIELD_TEXT),
    FIELD(Settings, fullscreen, FIELD_BOOL),
    FIELD(Settings, resolution, FIELD_TEXT, .required = true),
    FIELD(Settings, vsync, FIELD_BOOL),
    FIELD(Settings, antialiasing, FIELD_ENUM, .names = NAMES("auto", "on", "off")),
    FIELD(Settings, target_fps, FIELD_FLOAT, .max = 1000),
    FIELD(Settings, frame_cap, FIELD_FLOAT, .max = 1000),
    FIELD(Settings, volume, FIELD_FLOAT, .max = 1),
    FIELD(Settings, music_volume, FIELD_FLOAT, .max = 1),
    FIELD(Settings, engine_volume, FIELD_FLOAT, .max = 1),
    FIELD(Settings, effects_volume, FIELD_FLOAT, .max = 1),
    FIELD(Settings, interface_volume, FIELD_FLOAT, .max = 1),
    FIELD(Settings, units, FIELD_ENUM, .names = NAMES("metric", "imperial")),
    FIELD(Settings, gearbox, FIELD_ENUM, .names = NAMES("automatic", "manual")),
    FIELD(Settings, assists, FIELD_BOOL),
    FIELD(Settings, camera, FIELD_ENUM, .names = NAMES("chase", "bonnet")),
    FIELD(Settings, ghost, FIELD_BOOL),
    FIELD(Settings, text_size, FIELD_FLOAT, .min = 1, .max = 1.4, .fallback = {1}),
    FIELD(Settings, no_shake, FIELD_BOOL),
    FIELD(Settings, auto_accelerate, FIELD_BOOL),
    FIELD(Settings, server, FIELD_TEXT),
    FIELD(Settings, check_updates, FIELD_BOOL),
    FIELD(Settings, multiplayer, FIELD_BOOL),
    FIELD(Settings, share_scores, FIELD_BOOL),
    FIELD(Settings, allow_plain_http, FIELD_BOOL),
    FIELD(Settings, last_mode, FIELD_ENUM, .names = NAMES("trial", "race", "championship")),
    FIELD(Settings, last_track, FIELD_TEXT),
    FIELD(Settings, last_car, FIELD_TEXT),
    FIELD(Settings, last_laps, FIELD_INT, .max = MAX_LAPS),
    FIELD(Settings, last_rivals, FIELD_INT, .max = MAX_CARS - 1),
    FIELD(Settings, last_ai, FIELD_ENUM, .names = AI_LEVEL_NAMES),
    FIELD(Settings, last_novice, FIELD_BOOL),
    FIELD(Settings, last_cup_ai, FIELD_ENUM, .names = AI_LEVEL_NAMES),
    FIELD(Settings, last_karts, FIELD_BOOL),
    FIELD(Settings, last_kart_track, FIELD_TEXT),
    FIELD(Settings, last_character, FIELD_TEXT),
    FIELD(Settings, last_kart, FIELD_TEXT),
    {0},
};
static const Schema SCHEMA = {"settings", sizeof(Settings), FIELDS, .check = check_settings};

static bool read_object(const char *path, json_t **out, Error *err) {
    return json_read_file(AT_FDCWD, path, SETTINGS_MAX_BYTES, out, err) &&
           (json_is_object(*out) || error_set(err, "%s: expected an object, in { }", path));
}

static bool read_players(const char *path, json_t **out, Error *err) {
    if (file_exists(AT_FDCWD, path) || errno != ENOENT)
        return read_object(path, out, err);
    *out = json_pack("{si}", "version", SETTINGS_FORMAT_VERSION);
    return true;
}

static bool is_from_later(const json_t *json) {
    return json_number_value(json_object_get(json, "version")) > SETTINGS_FORMAT_VERSION;
}

static bool check_version(const json_t *json, const char *path, Error *err) {
    return !is_from_later(json) ||
           error_set(err, "%s has version %g, from a newer Kerbside, so it is left as it is", path,
                     json_number_value(json_object_get(json, "version")));
}

/* Parsed values have no place in the file, so this looks for the key that a message starts with.
 * For one such as controls.keys.brake it goes as deep as it can. 0 if it finds none. */
static int line_of_key(const char *path, const char *message) {
    AUTO(buffer_free) Buffer file = {0};
    AUTO_JSON json_t *json = NULL;
    Error none;
    if (!file_read(AT_FDCWD, path, SETTINGS_MAX_BYTES, &file, &none) ||
        !json_parse_saved(&file, &json, &none))
        return 0;
    const char *found = NULL;
    for (bool more = true; more;) {
        size_t length = strcspn(message, ". :[");
        AUTO_FREE char *key = text_format("\"%.*s\"", (int)length, message);
        found = strstr(found ?: file.data, key) ?: found;
        more = message[length] == '.';
        message += length + more;
    }
    int line = found != NULL;
    for (const char *at = file.data; found && at < found; at++)
        line += *at == '\n';
    return line;
}

static bool decode(json_t *json, const char *path, Settings *settings, Error *err) {
    JsonLoader loader = {.allow_unknown_keys = true};
    if (fields_from_json(&SCHEMA, json, settings, &loader, err) &&
        bindings_from_json(json_object_get(json, "controls"), &settings->bindings, err))
        return true;
    int line = line_of_key(path, err->message);
    return line ? error_wrap(err, "%s: line %d", path, line) : error_wrap(err, "%s", path);
}

/* As in data files, null means the default. */
static void lay_over(json_t *defaults, json_t *changes) {
    const char *key;
    json_t *value;
    json_object_foreach (changes, key, value)
        if (!json_is_null(value))
            json_object_set(defaults, key, value);
}

/* Until cups are given a level of their own, they follow one that was chosen for races. */
static void inherit_cup_level(json_t *defaults, const json_t *changes) {
    json_t *level = json_object_get(changes, "last_ai");
    if (json_is_string(level) && !json_is_true(json_object_get(changes, "last_novice")))
        json_object_set(defaults, "last_cup_ai", level);
}

bool settings_load(Settings *settings, Error *warning, Error *err) {
    AUTO_FREE char *shipped = shipped_path("default_config.json");
    AUTO_FREE char *own = player_path("config.json");
    AUTO_JSON json_t *merged = NULL;
    AUTO_JSON json_t *changes = NULL;
    if (!read_object(shipped, &merged, err) || !decode(merged, shipped, settings, err))
        return false;
    Settings changed;
    bool readable = read_players(own, &changes, warning) && check_version(changes, own, warning);
    inherit_cup_level(merged, changes);
    lay_over(merged, changes);
    if (readable && decode(merged, own, &changed, warning)) {
        *settings = changed;
        warning->message[0] = '\0';
    }
    return true;
}

bool settings_require(Settings *settings, Error *err) {
    Error warning;
    return settings_load(settings, &warning, err) &&
           (!warning.message[0] || error_set(err, "%s", warning.message));
}

/* The player's file, which no other Kerbside changes while this is open. */
typedef struct {
    int lock;
    char *path;
    json_t *json;
} OpenFile;

static void open_file_close(OpenFile *file) {
    fd_close(&file->lock);
    free(file->path);
    json_decref(file->json);
}

static bool lock_folder(OpenFile *file, Error *err) {
    file->path = player_path("config.json");
    AUTO_FREE char *folder = path_parent(file->path);
    if (!folder_create(AT_FDCWD, folder, 0700, err))
        return false;
    /* Some network drives have no locks. The write is atomic all the same. */
    file->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(file->lock, LOCK_EX);
    return true;
}

static bool open_to_change(OpenFile *file, Error *err) {
    return lock_folder(file, err) && read_players(file->path, &file->json, err) &&
           check_version(file->json, file->path, err);
}

/* Through any link, so that a file that is kept elsewhere stays there. */
static bool write_back(const OpenFile *file, Error *err) {
    AUTO_FREE char *target = realpath(file->path, NULL);
    return json_write_file(AT_FDCWD, target ?: file->path, file->json, 0644, err);
}

bool settings_change(const char *key, json_t *value, Error *err) {
    AUTO_JSON json_t *taken = value;
    AUTO(open_file_close) OpenFile file = {-1};
    if (!open_to_change(&file, err))
        return false;
    json_object_set(file.json, key, value);
    return write_back(&file, err);
}

static const void *slot_of(const Settings *settings, const Field *field) {
    return (const char *)settings + field->offset;
}

static bool field_differs(const Field *field, const Settings *a, const Settings *b) {
    return field->type == FIELD_TEXT
               ? !text_equal(slot_of(a, field), slot_of(b, field))
               : memcmp(slot_of(a, field), slot_of(b, field), field->size) != 0;
}

static bool bindings_differ(const Settings *a, const Settings *b) {
    const Field whole = FIELD(Settings, bindings, FIELD_STRUCT);
    return field_differs(&whole, a, b);
}

bool settings_save(const Settings *before, const Settings *after, Error *err) {
    AUTO(open_file_close) OpenFile file = {-1};
    if (!open_to_change(&file, err))
        return false;
    for (const Field *field = FIELDS; field->key; field++)
        if (field_differs(field, before, after))
            json_object_set_new(file.json, field->key,
                                field_to_json(field, slot_of(after, field), false));
    /* It is the default, and a version that the player rolls back to may not know the word. */
    if (text_equal(json_text_at(file.json, "resolution", ""), RESOLUTION_AUTO))
        json_object_del(file.json, "resolution");
    if (bindings_differ(before, after))
        json_object_set_new(
            file.json, "controls",
            bindings_to_json(&after->bindings, json_object_get(file.json, "controls")));
    return write_back(&file, err);
}

bool settings_follow(Settings *settings, const Settings *before, const Settings *after) {
    bool changed = bindings_differ(before, after);
    if (changed)
        settings->bindings = after->bindings;
    for (const Field *field = FIELDS; field->key; field++)
        if (field_differs(field, before, after)) {
            memmove((char *)settings + field->offset, slot_of(after, field), field->size);
            changed = true;
        }
    return changed;
}

static bool must_stay(const char *path) {
    AUTO(buffer_free) Buffer text = {0};
    AUTO_JSON json_t *json = NULL;
    Error none;
    return !file_read(AT_FDCWD, path, SETTINGS_MAX_BYTES, &text, &none) ||
           (json_parse_saved(&text, &json, &none) && is_from_later(json));
}

bool settings_set_aside(Error *notice, Error *err) {
    AUTO(open_file_close) OpenFile file = {-1};
    Settings unused;
    Error fault;
    notice->message[0] = '\0';
    if (!lock_folder(&file, err) || !settings_load(&unused, &fault, err))
        return false;
    if (!fault.message[0] || must_stay(file.path))
        return true;
    for (int number = 1;; number++) {
        AUTO_FREE char *name = text_format("config.broken-%d.json", number);
        AUTO_FREE char *aside = player_path(name);
        if (file_exists(AT_FDCWD, aside))
            continue;
        if (rename(file.path, aside) < 0)
            return error_set(err, "%s, and setting it aside failed: %m", fault.message);
        error_format(notice, "%s. It has been set aside as %s.", fault.message, name);
        return true;
    }
}

char *settings_server(const Settings *settings, const char *given) {
    AUTO_FREE char *programs = path_of_program_folder();
    AUTO_FREE char *install = path_parent(programs);
    const char *named = given ?: settings->server[0] ? settings->server : NULL;
    char *url = named ? text_copy(named) : update_source_url(install);
    while (url && text_ends_with(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url;
}
