/* Structs from and to JSON, through their field tables. */
#pragma once

#include "common/arena.h"
#include "common/fields/fields.h"
#include "common/json.h"

typedef struct {
    Arena *arena;            /* holds lists and optional structs; NULL if the schema has none */
    bool allow_unknown_keys; /* for files that a later version may have written */
    const json_t *refused;   /* set on failure: the value at fault, which tells its file */
} JsonLoader;

/* Sets every field, to its default where the key is missing or null. A key that starts with "//"
 * is a comment. */
bool fields_from_json(const Schema *schema, const json_t *json, void *value, JsonLoader *loader,
                      Error *err);

/* Loading the result gives the same bits. Fields at their defaults are left out. */
json_t *fields_to_json(const Schema *schema, const void *value, bool skip_cosmetic);
json_t *field_to_json(const Field *field, const void *slot, bool skip_cosmetic);
