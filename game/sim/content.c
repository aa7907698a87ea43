#include "game/sim/content.h"

#include <stdio.h>
#include <string.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"

char *player_path(const char *name) {
    AUTO_FREE char *inner = text_format("kerbside/%s", name);
    return path_in_xdg_folder("XDG_DATA_HOME", ".local/share", inner);
}

char *shipped_path(const char *name) {
    AUTO_FREE char *programs = path_of_program_folder();
    AUTO_FREE char *root = path_parent(programs);
    return text_format("%s/share/kerbside/%s", root, name);
}

bool content_open(const char *source, bool with_players, Library **out, Error *err) {
    AUTO_FREE char *pack = source ? NULL : shipped_path("data.pack");
    AUTO_FREE char *data = source ? text_format("%s/game/data", source) : NULL;
    AUTO_FREE char *players = with_players ? player_path("content") : NULL;
    if (data && !file_exists(AT_FDCWD, data))
        return error_set(err, "%s has no game/data folder, so it is not Kerbside's source", source);
    return library_open(&(LibraryDef){GAME_CATALOG, pack, {source, data}, players}, out, err);
}

void content_warn(const Library *library, const char *program) {
    const char *problem;
    for (size_t i = 0; (problem = library_problem(library, i)); i++)
        fprintf(stderr, "%s: left out %s\n", program, problem);
}

bool content_name_or_file(Library *library, const AssetKind *kind, const char *given,
                          char name[NAME_BYTES], Error *err) {
    if (strchr(given, '/') || text_ends_with(given, ".json"))
        return library_add_file(library, kind, given, name, err);
    text_store(name, NAME_BYTES, given);
    return true;
}
