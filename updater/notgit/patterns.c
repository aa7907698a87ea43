#include "updater/notgit/patterns.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "common/encoding.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"

enum { MAX_FILE_BYTES = 1 << 20 };
static const char ANY_DEPTH[] = "**";

typedef struct Pattern {
    TextList parts;       /* one glob for each component of a path */
    size_t folder_length; /* how much of a path leads to the pattern's own folder */
    bool negated, folders_only;
} Pattern;

void patterns_truncate(Patterns *patterns, size_t count) {
    while (patterns->count > count)
        text_list_free(&patterns->items[--patterns->count].parts);
}

void patterns_free(Patterns *patterns) {
    patterns_truncate(patterns, 0);
    free(patterns->items);
    *patterns = (Patterns){0};
}

static void trim_end(char *line) {
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t", line[length - 1]) &&
           !(length > 1 && line[length - 2] == '\\'))
        line[--length] = '\0';
}

static void add_line(Patterns *patterns, const char *folder, char *line) {
    trim_end(line);
    if (!*line || *line == '#')
        return;
    Pattern pattern = {.folder_length = *folder ? strlen(folder) + 1 : 0,
                       .negated = *line == '!',
                       .folders_only = text_ends_with(line, "/")};
    line += pattern.negated;
    if (pattern.folders_only)
        line[strlen(line) - 1] = '\0';
    if (!strchr(line, '/'))
        text_list_add(&pattern.parts, ANY_DEPTH);
    for (char *part; (part = strsep(&line, "/"));)
        if (*part)
            text_list_add(&pattern.parts, part);
    /* At the end it stands for everything inside, which the folder itself is not. */
    if (pattern.parts.count && text_equal(pattern.parts.items[pattern.parts.count - 1], ANY_DEPTH))
        text_list_add(&pattern.parts, "*");
    *ARRAY_PUSH(patterns->items, patterns->count, patterns->capacity) = pattern;
}

static void patterns_add_text(Patterns *patterns, const char *folder, const char *text) {
    AUTO_FREE char *copy = text_copy(text + encoding_mark_bytes(text, strlen(text)));
    for (char *rest = copy, *line; (line = strsep(&rest, "\r\n"));)
        add_line(patterns, folder, line);
}

bool patterns_add_file(Patterns *patterns, int dir, const char *folder, const char *name,
                       Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    AUTO_FREE char *path = tree_join(folder, name);
    if (!file_read(dir, name, MAX_FILE_BYTES, &text, err))
        return errno == ENOENT || error_wrap(err, "%s", path);
    /* Misread patterns would publish what was meant to stay private. */
    if (strlen(buffer_text(&text)) != text.size)
        return error_set(err, "%s looks like UTF-16 or binary data; save it as UTF-8", path);
    patterns_add_text(patterns, folder, buffer_text(&text));
    return true;
}

static const char *after_component(const char *path) {
    const char *end = strchrnul(path, '/');
    return *end ? end + 1 : end;
}

static bool component_fits(const char *glob, const char *path) {
    AUTO_FREE char *name = strndup(path, strcspn(path, "/"));
    return name && fnmatch(glob, name, 0) == 0;
}

/* Only the latest ** is ever retried, so the time is bounded by parts times components. */
static bool parts_fit(const TextList *parts, const char *path) {
    size_t at = 0, retry_at = 0;
    const char *retry_path = NULL;
    while (*path) {
        if (at < parts->count && text_equal(parts->items[at], ANY_DEPTH)) {
            retry_at = ++at;
            retry_path = path;
        } else if (at < parts->count && component_fits(parts->items[at], path)) {
            at++;
            path = after_component(path);
        } else if (retry_path) {
            at = retry_at;
            path = retry_path = after_component(retry_path);
        } else {
            return false;
        }
    }
    return at == parts->count;
}

bool patterns_match(const Patterns *patterns, const char *path, bool is_folder, bool otherwise) {
    for (size_t i = patterns->count; i-- > 0;) {
        const Pattern *pattern = &patterns->items[i];
        if ((is_folder || !pattern->folders_only) &&
            parts_fit(&pattern->parts, path + pattern->folder_length))
            return !pattern->negated;
    }
    return otherwise;
}
