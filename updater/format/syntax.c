#include "updater/format/syntax.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <utf8proc.h>

#include "common/json.h"
#include "common/text.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

bool name_check(const char *kind, const char *name, Error *err) {
    size_t length = strlen(name);
    if (length >= NAME_SIZE || strspn(name, LETTERS_AND_DIGITS) == 0 ||
        strspn(name, LETTERS_AND_DIGITS "._-") != length)
        return error_set(err,
                         "'%.80s' cannot name a %s: use up to %d letters, digits, '.', '_' and "
                         "'-', starting with a letter or digit",
                         name, kind, NAME_SIZE - 1);
    return true;
}

bool url_check(const char *url, Error *err) {
    const char *host = text_starts_with(url, "http://")    ? url + strlen("http://")
                       : text_starts_with(url, "https://") ? url + strlen("https://")
                                                           : "";
    if (!*host || *host == '/' || strlen(url) > MAX_URL_BYTES || !text_is_plain(url) ||
        strpbrk(url, " ?#"))
        return error_set(err, "'%.200s' is not an address like https://HOST/PRODUCT", url);
    return true;
}

bool text_is_plain(const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        utf8proc_int32_t code = *at;
        utf8proc_ssize_t length = code < 0x80 ? 1 : utf8proc_iterate(at, -1, &code);
        if (length < 0 || code < 0x20 || (code >= 0x7f && code < 0xa0))
            return false;
        at += length;
    }
    return true;
}

bool release_path_check(const char *path, Error *err) {
    if (!text_is_plain(path))
        return error_set(err, "the name %s has a control character or is not UTF-8", path);
    if (strlen(path) > MAX_PATH_BYTES)
        return error_set(err, "the path %.200s... is longer than %d bytes", path, MAX_PATH_BYTES);
    for (const char *name = path;; name++) {
        size_t length = strcspn(name, "/");
        if (length <= 2 && strspn(name, ".") >= length)
            return error_set(err, "the path %s leaves the folder or is not in plain form", path);
        if (length > NAME_MAX)
            return error_set(err, "the path %s has a name longer than %d bytes", path, NAME_MAX);
        if (name == path && length == strlen(INSTALL_FOLDER) &&
            strncasecmp(name, INSTALL_FOLDER, length) == 0)
            return error_set(err, "the path %s belongs to the updater", path);
        name += length;
        if (!*name)
            return true;
    }
}

char *line_take(char **rest) {
    char *line = *rest, *end = line ? strchr(line, '\n') : NULL;
    if (!end)
        return NULL;
    *end = '\0';
    *rest = end + 1;
    return line;
}

int line_split(char *line, char **fields, int max) {
    int count = 0;
    while (line && count < max)
        fields[count++] = strsep(&line, "\t");
    return line ? max + 1 : count;
}

static bool version_check(int64_t version, const char *format, int newest, Error *err) {
    if (version < 1)
        return error_set(err, "it is not in the %s format", format);
    if (version > newest)
        return error_set(err,
                         "it is in %s format %" PRId64 " and this program reads up to %d: a newer "
                         "version of the program is needed",
                         format, version, newest);
    return true;
}

bool header_check(const char *line, const char *format, int newest, Error *err) {
    int64_t version = 0;
    size_t length = strlen(format);
    bool declared = line && text_starts_with(line, format) && line[length] == ' ' &&
                    text_to_integer(line + length + 1, &version);
    return version_check(declared ? version : 0, format, newest, err);
}

bool header_check_json(const json_t *json, const char *format, int newest, Error *err) {
    bool declared = text_equal(json_text_at(json, "format", ""), format);
    int64_t version = json_integer_value(json_object_get(json, "format_version"));
    return version_check(declared ? version : 0, format, newest, err);
}

json_t *header_json(const char *format, int version) {
    return json_pack("{ss si}", "format", format, "format_version", version);
}
