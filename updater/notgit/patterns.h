/* Lists of gitignore patterns, as .notgitignore and .notgitonce hold them. */
#pragma once

#include <stddef.h>

#include "common/error.h"

/* {0} matches nothing. */
typedef struct {
    struct Pattern *items;
    size_t count, capacity;
} Patterns;

void patterns_free(Patterns *patterns);

/* Adds the lines of the file `name` in the open folder `dir`, if it has one. `folder` is where that
 * lies: a path in the published folder, or "". */
bool patterns_add_file(Patterns *patterns, int dir, const char *folder, const char *name,
                       Error *err);

/* Forgets all but the first `count`, on leaving the folder that added the rest. */
void patterns_truncate(Patterns *patterns, size_t count);

/* The last pattern that fits decides; if none does, the answer is `otherwise`. */
bool patterns_match(const Patterns *patterns, const char *path, bool is_folder, bool otherwise);
