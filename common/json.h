/* JSON as people save it, and the few things jansson leaves to its callers. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "common/buffer.h"
#include "common/error.h"
#include "common/memory.h"

#define AUTO_JSON AUTO(json_decrefp)

enum { JSON_MAX_DEPTH = 64 };

/* Parses an object or an array. A UTF-8 byte order mark is skipped; duplicate keys and nesting
 * past JSON_MAX_DEPTH are refused. Errors give the line and, where it is known, the likely cause.
 */
bool json_parse(const char *bytes, size_t size, json_t **out, Error *err);

/* The same for a file's contents, which are first converted in place if they are UTF-16. */
bool json_parse_saved(Buffer *text, json_t **out, Error *err);

/* Reads and parses. Errors name the file. */
bool json_read_file(int dir, const char *path, size_t max_bytes, json_t **out, Error *err);

/* Replaces the file atomically with indented JSON. */
bool json_write_file(int dir, const char *path, const json_t *json, mode_t mode, Error *err);

/* Appends compact JSON. */
void json_append(Buffer *out, const json_t *json);

/* Prints one line on stdout, for --json. */
void json_print(const json_t *json);

/* The string at `key`, or `fallback` if there is none. */
const char *json_text_at(const json_t *object, const char *key, const char *fallback);
/* Both give 0 if there is none. */
int64_t json_integer_at(const json_t *object, const char *key);
double json_number_at(const json_t *object, const char *key);
