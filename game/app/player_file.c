#include "game/app/player_file.h"

#include <errno.h>

#include "common/file.h"
#include "common/json.h"
#include "game/sim/content.h"

enum { MAX_FILE_BYTES = 1 << 20 };

bool player_file_read(const char *name, int version, json_t **json, Error *err) {
    AUTO_FREE char *path = player_path(name);
    if (!file_exists(AT_FDCWD, path) && errno == ENOENT)
        return true;
    if (!json_read_file(AT_FDCWD, path, MAX_FILE_BYTES, json, err))
        return false;
    long long stated = json_integer_at(*json, "version");
    return stated <= version ||
           error_set(err, "%s has version %lld, from a newer Kerbside, so it is left as it is",
                     path, stated);
}

bool player_file_load(const char *name, int version, const Schema *schema, void *value,
                      Arena *arena, Error *err) {
    AUTO_JSON json_t *json = NULL;
    if (!player_file_read(name, version, &json, err))
        return false;
    AUTO_FREE char *path = player_path(name);
    JsonLoader loader = {arena, .allow_unknown_keys = true};
    return !json || fields_from_json(schema, json, value, &loader, err) ||
           error_wrap(err, "%s", path);
}

bool player_file_write(const char *name, const json_t *json, mode_t mode, Error *err) {
    AUTO_FREE char *path = player_path(name);
    AUTO_FREE char *folder = path_parent(path);
    return folder_create(AT_FDCWD, folder, 0700, err) &&
           json_write_file(AT_FDCWD, path, json, mode, err);
}
