#include "game/app/settings.h"

#include <errno.h>
#include <string.h>

#include "common/fields/json.h"
#include "common/file.h"
#include "common/text.h"
#include "game/sim/content.h"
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
    return size_parse(settings->resolution, &width, &height) ||
           error_set(err, "resolution is \"%s\", expected such as \"1920:1080\", from %d to %d",
                     settings->resolution, SMALLEST_SIDE, LARGEST_SIDE);
}

/* The defaults are in default_config.json. */
static const Field FIELDS[] = {
    FIELD(Settings, version, FIELD_INT, .min = 1, .max = SETTINGS_FORMAT_VERSION, .required = true),
    FIELD(Settings, fullscreen, FIELD_BOOL),
    FIELD(Settings, resolution, FIELD_TEXT, .required = true),
    FIELD(Settings, vsync, FIELD_BOOL),
    FIELD(Settings, antialiasing, FIELD_ENUM, .names = NAMES("auto", "on", "off")),
    FIELD(Settings, target_fps, FIELD_FLOAT, .max = 1000),
    FIELD(Settings, volume, FIELD_FLOAT, .max = 1),
    FIELD(Settings, server, FIELD_TEXT),
    FIELD(Settings, share_scores, FIELD_BOOL),
    FIELD(Settings, allow_plain_http, FIELD_BOOL),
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

static bool decode(json_t *json, const char *path, Settings *settings, Error *err) {
    return fields_from_json(&SCHEMA, json, settings, &(JsonLoader){.allow_unknown_keys = true},
                            err) ||
           error_wrap(err, "%s", path);
}

/* As in data files, null means the default. */
static void lay_over(json_t *defaults, json_t *changes) {
    const char *key;
    json_t *value;
    json_object_foreach (changes, key, value)
        if (!json_is_null(value))
            json_object_set(defaults, key, value);
}

bool settings_load(Settings *settings, Error *warning, Error *err) {
    AUTO_FREE char *shipped = shipped_path("default_config.json");
    AUTO_FREE char *own = player_path("config.json");
    AUTO_JSON json_t *merged = NULL;
    AUTO_JSON json_t *changes = NULL;
    if (!read_object(shipped, &merged, err) || !decode(merged, shipped, settings, err))
        return false;
    Settings changed;
    bool readable = read_players(own, &changes, warning);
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

bool settings_change(const char *key, json_t *value, Error *err) {
    AUTO_JSON json_t *taken = value;
    AUTO_JSON json_t *json = NULL;
    AUTO_FREE char *path = player_path("config.json");
    AUTO_FREE char *folder = path_parent(path);
    if (!read_players(path, &json, err))
        return false;
    if (json_number_value(json_object_get(json, "version")) > SETTINGS_FORMAT_VERSION)
        return error_set(err, "%s is from a newer Kerbside, so it is left as it is", path);
    json_object_set(json, key, value);
    return folder_create(AT_FDCWD, folder, 0700, err) &&
           json_write_file(AT_FDCWD, path, json, 0644, err);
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
