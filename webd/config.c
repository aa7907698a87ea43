#include "webd/config.h"

#include <string.h>

#include "common/file.h"
#include "common/json.h"
#include "common/text.h"

enum { CONFIG_VERSION = 1, MAX_CONFIG_BYTES = 1 << 20, LIKELY_TYPO_DISTANCE = 3 };

typedef struct {
    const char *folder;
    Arena *texts;
} Reading;

/* Where the path begins in the option's value, or NULL if it holds none. */
static const char *path_in(const CliOption *option, const char *text) {
    static const char *const KINDS[] = {"DIR", "FOLDER", "FILE", "PROGRAM"};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (text_equal(option->value_name, KINDS[i]))
            return text;
    return text_starts_with(text, "sqlite:") ? text + strlen("sqlite:") : NULL;
}

static bool read_text(const Reading *reading, const CliOption *option, const json_t *value,
                      const char **out, Error *err) {
    const char *text = json_string_value(value);
    if (!text || !*text)
        return error_set(err, "expected %s as a string%s", option->value_name,
                         option->list ? ", or a list of them" : "");
    const char *path = path_in(option, text);
    AUTO_FREE char *whole = path && *path != '/' ? text_format("%.*s%s/%s", (int)(path - text),
                                                               text, reading->folder, path)
                                                 : text_copy(text);
    *out = arena_copy_text(reading->texts, whole);
    return true;
}

static bool read_list(const Reading *reading, const CliOption *option, const json_t *value,
                      Error *err) {
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    if (count > CLI_MAX_WORDS)
        return error_set(err, "expected at most %d items", CLI_MAX_WORDS);
    for (size_t i = 0; i < count; i++)
        if (!read_text(reading, option, json_is_array(value) ? json_array_get(value, i) : value,
                       &option->list->items[option->list->count++], err))
            return false;
    return true;
}

static bool read_number(const CliOption *option, const json_t *value, Error *err) {
    double number = json_number_value(value);
    if (!(option->integer ? json_is_integer(value) : json_is_number(value)) ||
        number < option->min || number > option->max)
        return error_set(err, "expected a %snumber from %.15g to %.15g",
                         option->integer ? "whole " : "", option->min, option->max);
    if (option->integer)
        *option->integer = json_integer_value(value);
    else
        *option->number = number;
    return true;
}

static bool read_value(const Reading *reading, const CliOption *option, const json_t *value,
                       Error *err) {
    if (option->text)
        return read_text(reading, option, value, option->text, err);
    if (option->list)
        return read_list(reading, option, value, err);
    if (!option->flag)
        return read_number(option, value, err);
    *option->flag = json_is_true(value);
    return json_is_boolean(value) || error_set(err, "expected true or false");
}

static bool read_key(const Reading *reading, const CliOption *table, const char *key,
                     const json_t *value, Error *err) {
    const CliOption *nearest = table;
    for (const CliOption *option = table; option->name; option++) {
        if (text_equal(option->name, key))
            return read_value(reading, option, value, err) || error_wrap(err, "\"%s\"", key);
        if (text_edit_distance(option->name, key) < text_edit_distance(nearest->name, key))
            nearest = option;
    }
    if (text_edit_distance(nearest->name, key) <= LIKELY_TYPO_DISTANCE)
        return error_set(err, "unknown key \"%.64s\"; did you mean \"%s\"?", key, nearest->name);
    return error_set(err, "unknown key \"%.64s\"; the keys are the options in --help", key);
}

static bool read_object(const Reading *reading, const CliOption *table, json_t *config,
                        Error *err) {
    if (!json_is_object(config))
        return error_set(err, "expected an object, such as {\"data\": \"/var/lib/kerbside\"}");
    const json_t *version = json_object_get(config, "version");
    if (version && json_number_value(version) != CONFIG_VERSION)
        return error_set(
            err, "\"version\": expected the number %d, the only one that this program reads",
            CONFIG_VERSION);
    const char *key;
    json_t *value;
    json_object_foreach (config, key, value) {
        if (value != version && !read_key(reading, table, key, value, err))
            return false;
    }
    return true;
}

/* The parser quotes the text near a mistake, which could be the database's password. */
static bool drop_quotation(Error *err) {
    char *quotation = strstr(err->message, " near '");
    const char *after = quotation ? strrchr(quotation, '\'') + 1 : NULL;
    if (quotation)
        memmove(quotation, after, strlen(after) + 1);
    return false;
}

bool config_read(const char *path, const CliOption *table, Arena *texts, Error *err) {
    AUTO_JSON json_t *config = NULL;
    if (!json_read_file(AT_FDCWD, path, MAX_CONFIG_BYTES, &config, err))
        return drop_quotation(err);
    AUTO_FREE char *absolute = path_absolute(path);
    AUTO_FREE char *folder = path_parent(absolute);
    if (read_object(&(Reading){folder, texts}, table, config, err))
        return true;
    text_make_printable(err->message);
    return error_wrap(err, "%s", path);
}
