#include "common/fields/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/fields/suggestion.h"
#include "common/hash.h"
#include "common/text.h"

static bool load_field(const Field *field, const json_t *json, void *slot, const KeyPath *path,
                       JsonLoader *loader, Error *err);

static bool refuse(const Field *field, const json_t *json, const KeyPath *path, Error *err) {
    enum { LONGEST_QUOTE = 60 };
    AUTO(buffer_free) Buffer found = {0};
    AUTO(buffer_free) Buffer expected = {0};
    json_append(&found, json);
    field_describe(field, &expected);
    Suggestion suggestion = {.word = json_string_value(json)};
    for (int i = 0; suggestion.word && field->names && field->names[i]; i++)
        suggestion_consider(&suggestion, field->names[i]);
    return error_set(err, "%s is %.*s%s, expected %s%s", key_path_text(path).text, LONGEST_QUOTE,
                     buffer_text(&found), found.size > LONGEST_QUOTE ? "..." : "", expected.data,
                     suggestion_text(&suggestion).text);
}

/* Adding zero turns -0 into 0, so that values which are equal are also the same bits. */
static float float_of(const json_t *json) {
    return (float)json_number_value(json) + 0.0f;
}

static bool read_floats(const json_t *json, size_t count, float *numbers) {
    if (json_array_size(json) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(json, i)))
            return false;
        numbers[i] = float_of(json_array_get(json, i));
    }
    return true;
}

static bool read_color(const json_t *json, float *channels) {
    channels[3] = 1;
    const char *text = json_string_value(json);
    if (!text)
        return read_floats(json, 3, channels) || read_floats(json, 4, channels);
    uint8_t bytes[4] = {[3] = 255};
    if (text[0] != '#' || !(hex_decode(text + 1, bytes, 3) || hex_decode(text + 1, bytes, 4)))
        return false;
    for (int i = 0; i < 4; i++) {
        float level = (float)bytes[i] / 255;
        channels[i] = i < 3 ? level * level : level;
    }
    return true;
}

static int find_name(const Field *field, const json_t *json) {
    return json_is_string(json) ? name_index(field->names, json_string_value(json)) : -1;
}

static bool read_flags(const Field *field, const json_t *json, uint32_t *flags) {
    *flags = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        int bit = find_name(field, json_array_get(json, i));
        if (bit < 0)
            return false;
        *flags |= 1U << bit;
    }
    return json_is_array(json);
}

static bool read_integer(const json_t *json, int32_t *out) {
    double number = json_number_value(json);
    if (!json_is_number(json) || fabs(number) > INT32_MAX || number != floor(number))
        return false;
    *out = (int32_t)number;
    return true;
}

/* False if the JSON has the wrong form for the field. Ranges are checked afterwards. */
static bool read_leaf(const Field *field, const json_t *json, void *slot) {
    float *numbers = slot;
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)slot = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_INT:
        return read_integer(json, slot);
    case FIELD_FLOAT:
        if (field->size > sizeof(float))
            return read_floats(json, field->size / sizeof(float), numbers);
        numbers[0] = float_of(json);
        return json_is_number(json);
    case FIELD_RANGE:
        numbers[0] = numbers[1] = float_of(json);
        return json_is_number(json) || read_floats(json, 2, numbers);
    case FIELD_COLOR:
        return read_color(json, numbers);
    case FIELD_ENUM:
        return (*(int32_t *)slot = find_name(field, json)) >= 0;
    case FIELD_FLAGS:
        return read_flags(field, json, slot);
    default:
        memset(slot, 0, field->size);
        return json_is_string(json) &&
               text_store(slot, field->type == FIELD_REF ? NAME_BYTES : field->size,
                          json_string_value(json));
    }
}

static bool refuse_unknown_keys(const Schema *schema, const json_t *json, const KeyPath *path,
                                JsonLoader *loader, Error *err) {
    const char *key;
    const json_t *member;
    json_object_foreach ((json_t *)json, key, member) {
        const Field *known = schema_find(schema, key);
        if ((known && known->type != FIELD_BYTES) || text_starts_with(key, "//"))
            continue;
        Suggestion suggestion = {.word = key};
        for (const Field *field = schema->fields; field->key; field++)
            if (field->type != FIELD_BYTES)
                suggestion_consider(&suggestion, field->key);
        loader->refused = member;
        return error_set(err, "unknown key %s%s", key_path_text(&(KeyPath){path, key}).text,
                         suggestion_text(&suggestion).text);
    }
    return true;
}

static bool refuse_missing(const Field *field, const KeyPath *path, Error *err) {
    AUTO(buffer_free) Buffer expected = {0};
    field_describe(field, &expected);
    return error_set(err, "%s is missing, expected %s", key_path_text(path).text, expected.data);
}

static bool load_struct(const Schema *schema, const json_t *json, char *value, const KeyPath *path,
                        JsonLoader *loader, Error *err) {
    if (!json_is_object(json))
        return refuse(&(Field){.type = FIELD_STRUCT}, json, path, err);
    if (!loader->allow_unknown_keys && !refuse_unknown_keys(schema, json, path, loader, err))
        return false;
    fields_set_defaults(schema, value);
    for (const Field *field = schema->fields; field->key; field++) {
        const json_t *member = json_object_get(json, field->key);
        KeyPath inner = {path, field->key};
        bool given = member && !json_is_null(member);
        if (!given && field->required)
            return refuse_missing(field, &inner, err);
        if (given && !load_field(field, member, value + field->offset, &inner, loader, err))
            return false;
    }
    return schema_check_rules(schema, value, path, err);
}

static bool load_elements(const Field *field, const json_t *json, void *slot, const KeyPath *path,
                          JsonLoader *loader, Error *err) {
    if (!json_is_array(json))
        return refuse(field, json, path, err);
    size_t count = json_array_size(json);
    if (!field_check_length(field, count, path, err))
        return false;
    if (field->type == FIELD_LIST)
        *(AnyList *)slot =
            (AnyList){arena_zeroed(loader->arena, count, field->item->size), (int32_t)count};
    AnyList list = field_elements(field, slot);
    for (int i = 0; i < list.count; i++)
        if (!load_field(field->item, json_array_get(json, i), list.items + i * field->item->size,
                        &(KeyPath){path, NULL, i}, loader, err))
            return false;
    return true;
}

static bool load_field(const Field *field, const json_t *json, void *slot, const KeyPath *path,
                       JsonLoader *loader, Error *err) {
    if (field->type == FIELD_OPTIONAL)
        *(void **)slot = arena_zeroed(loader->arena, 1, field->schema->size);
    bool loaded;
    if (field->schema)
        loaded = load_struct(field->schema, json, field_struct(field, slot), path, loader, err);
    else if (field->item)
        loaded = load_elements(field, json, slot, path, loader, err);
    else if (read_leaf(field, json, slot))
        loaded = field_check_leaf(field, slot, path, err);
    else
        loaded = refuse(field, json, path, err);
    if (!loaded && !loader->refused)
        loader->refused = json;
    return loaded;
}

bool fields_from_json(const Schema *schema, const json_t *json, void *value, JsonLoader *loader,
                      Error *err) {
    loader->refused = NULL;
    return load_struct(schema, json, value, NULL, loader, err);
}

/* The shortest decimal that reads back as the same float: 0.1, not 0.100000001. */
static json_t *float_to_json(float number) {
    char digits[32];
    for (int precision = 6; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if ((float)strtod(digits, NULL) == number)
            break;
    }
    return json_real(strtod(digits, NULL));
}

static json_t *leaf_to_json(const Field *field, const void *slot) {
    if (field->type == FIELD_BOOL)
        return json_boolean(*(const bool *)slot);
    if (field->type == FIELD_INT)
        return json_integer(*(const int32_t *)slot);
    if (field->type == FIELD_ENUM)
        return json_string(field->names[*(const int32_t *)slot]);
    if (field->type == FIELD_TEXT || field->type == FIELD_REF)
        return json_string(slot);
    if (field->type == FIELD_FLOAT && field->size == sizeof(float))
        return float_to_json(*(const float *)slot);
    json_t *list = json_array();
    if (field->type == FIELD_FLAGS) {
        for (int bit = 0; field->names[bit]; bit++)
            if (*(const uint32_t *)slot >> bit & 1)
                json_array_append_new(list, json_string(field->names[bit]));
        return list;
    }
    for (size_t i = 0; i < field->size / sizeof(float); i++)
        json_array_append_new(list, float_to_json(((const float *)slot)[i]));
    return list;
}

json_t *field_to_json(const Field *field, const void *slot, bool skip_cosmetic) {
    if (field_is_leaf(field))
        return leaf_to_json(field, slot);
    if (field->schema) {
        const void *inner = field_struct(field, slot);
        return inner ? fields_to_json(field->schema, inner, skip_cosmetic) : json_null();
    }
    json_t *json = json_array();
    AnyList list = field_elements(field, slot);
    for (int i = 0; i < list.count; i++)
        json_array_append_new(
            json, field_to_json(field->item, list.items + i * field->item->size, skip_cosmetic));
    return json;
}

json_t *fields_to_json(const Schema *schema, const void *value, bool skip_cosmetic) {
    AUTO_FREE char *defaults = memory_zeroed(1, schema->size);
    fields_set_defaults(schema, defaults);
    json_t *object = json_object();
    for (const Field *field = schema->fields; field->key; field++) {
        if (field->type == FIELD_BYTES || (field->cosmetic && skip_cosmetic && !field->required))
            continue;
        AUTO_JSON json_t *member =
            field_to_json(field, (const char *)value + field->offset, skip_cosmetic);
        AUTO_JSON json_t *fallback = field_to_json(field, defaults + field->offset, skip_cosmetic);
        if (field->required || !json_equal(member, fallback))
            json_object_set(object, field->key, member);
    }
    return object;
}
