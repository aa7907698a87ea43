/* Reading and amending the JSON objects that db/ gives out. All accept NULL for the object. */
#pragma once

#include "common/json.h"

/* 0 if there is none. */
static inline int64_t row_integer(const json_t *row, const char *key) {
    return json_integer_value(json_object_get(row, key));
}

static inline bool row_flag(const json_t *row, const char *key) {
    return json_is_true(json_object_get(row, key));
}

static inline void row_set_integer(json_t *row, const char *key, int64_t value) {
    json_object_set_new(row, key, json_integer(value));
}

static inline void row_set_flag(json_t *row, const char *key, bool value) {
    json_object_set_new(row, key, json_boolean(value));
}

/* Takes over `value`. NULL becomes null. */
static inline void row_set(json_t *row, const char *key, json_t *value) {
    json_object_set_new(row, key, value ? value : json_null());
}

/* NULL, and text that is not UTF-8, become null. */
static inline void row_set_text(json_t *row, const char *key, const char *text) {
    row_set(row, key, json_string(text));
}
