#include "game/tools/bake/stray_files.h"

#include <fnmatch.h>
#include <fts.h>
#include <stdio.h>

#include "common/fields/suggestion.h"
#include "common/text.h"

enum { FOLDER_LEVEL = 1, FILE_LEVEL = 2 };

/* Some editors add ".txt" to whatever they save, and then hide it. */
static bool looks_like_json(const char *name) {
    return fnmatch("*.json", name, FNM_CASEFOLD) == 0 ||
           fnmatch("*.json.txt", name, FNM_CASEFOLD) == 0;
}

static bool is_read(const FTSENT *file, Catalog catalog, Error *why) {
    if (file->fts_level < FILE_LEVEL)
        return error_set(why, "it belongs in one of the folders, such as cardata/ or tracks/");
    const FTSENT *folder = file;
    while (folder->fts_level > FOLDER_LEVEL)
        folder = folder->fts_parent;
    if (!catalog_find(catalog, folder->fts_name)) {
        Suggestion suggestion = {.word = folder->fts_name};
        for (Catalog kind = catalog; *kind; kind++)
            suggestion_consider(&suggestion, (*kind)->folder);
        return error_set(why, "the game has no folder \"%s\"%s", folder->fts_name,
                         suggestion_text(&suggestion).text);
    }
    if (file->fts_level > FILE_LEVEL)
        return error_set(why, "folders inside %s/ are not searched", folder->fts_name);
    return text_ends_with(file->fts_name, ".json") ||
           error_set(why, "its name must end in .json, in small letters");
}

void stray_files_warn(const char *content_folder, Catalog catalog, const char *program) {
    FTS *walk = fts_open((char *[]){(char *)content_folder, NULL}, FTS_LOGICAL, NULL);
    if (!walk)
        return;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        Error why;
        if (entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F && looks_like_json(entry->fts_name) &&
                   !is_read(entry, catalog, &why)) {
            error_prepend(&why, "%s is not read", entry->fts_path);
            fprintf(stderr, "%s: %s\n", program, why.message);
        }
    }
    fts_close(walk);
}
