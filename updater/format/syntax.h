/* The rules that all the release formats share: names, paths, and how a version is declared. */
#pragma once

#include <jansson.h>

#include "common/error.h"

enum { NAME_SIZE = 65, MAX_PATH_BYTES = 2048, MAX_URL_BYTES = 1024 };

#define DEFAULT_CHANNEL "stable"
#define STORE_FOLDER ".notgit"
#define INSTALL_FOLDER ".update"

/* A product's or channel's name; `kind` says which, for the message. */
bool name_check(const char *kind, const char *name, Error *err);

bool url_check(const char *url, Error *err);

/* Valid UTF-8 with no control characters. */
bool text_is_plain(const char *text);

/* A path that stays inside the folder and clear of the updater's own. */
bool release_path_check(const char *path, Error *err);

/* Takes the next line from `*rest` and ends it in place. NULL if no whole line is left. */
char *line_take(char **rest);

/* Splits a line at tabs, in place. Gives the number of fields, or max + 1 if there are more. */
int line_split(char *line, char **fields, int max);

/* Text formats begin "FORMAT VERSION"; JSON ones have the keys "format" and "format_version".
 * These accept 1 to `newest`. */
bool header_check(const char *line, const char *format, int newest, Error *err);
bool header_check_json(const json_t *json, const char *format, int newest, Error *err);
json_t *header_json(const char *format, int version);
