#include "game/app/championship/season_file.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/file.h"
#include "common/text.h"
#include "game/app/player_file.h"
#include "game/sim/content.h"

enum { MAX_BYTES = 1 << 20 };

static const char *name_for(Mode mode) {
    return mode == MODE_KART ? "kart_cup.json" : "championship.json";
}

static char *path_for(Mode mode) {
    return player_path(name_for(mode));
}

bool season_file_exists(Mode mode) {
    AUTO_FREE char *path = path_for(mode);
    return file_exists(AT_FDCWD, path) || errno != ENOENT;
}

bool season_file_load(Mode mode, Season *season, bool *found, Error *err) {
    AUTO_FREE char *path = path_for(mode);
    AUTO_JSON json_t *json = NULL;
    *found = season_file_exists(mode);
    return !*found || (json_read_file(AT_FDCWD, path, MAX_BYTES, &json, err) &&
                       (season_from_json(json, season, err) || error_wrap(err, "%s", path)));
}

bool season_file_save(const Season *season, Error *err) {
    AUTO_JSON json_t *json = season_to_json(season);
    return player_file_write(name_for(season->mode), json, 0644, err);
}

bool season_file_remove(Mode mode, Error *err) {
    AUTO_FREE char *path = path_for(mode);
    return unlink(path) == 0 || errno == ENOENT || error_set(err, "removing %s: %m", path);
}

char *season_file_set_aside(Mode mode, Error *err) {
    AUTO_FREE char *path = path_for(mode);
    for (int number = 1;; number++) {
        AUTO_FREE char *aside = text_format("%s.unused-%d", path, number);
        if (file_exists(AT_FDCWD, aside))
            continue;
        if (rename(path, aside) == 0)
            return STEAL(aside);
        error_format(err, "moving %s: %m", path);
        return NULL;
    }
}
