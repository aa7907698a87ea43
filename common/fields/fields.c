#include "common/fields/fields.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"

static void append_path(const KeyPath *path, Buffer *out) {
    if (!path)
        return;
    append_path(path->parent, out);
    if (path->key)
        buffer_printf(out, "%s%s", out->size ? "." : "", path->key);
    else
        buffer_printf(out, "[%d]", path->index);
}

KeyText key_path_text(const KeyPath *path) {
    AUTO(buffer_free) Buffer spelled = {0};
    append_path(path, &spelled);
    KeyText result;
    text_store(result.text, sizeof result.text, path ? buffer_text(&spelled) : "the file");
    return result;
}

const Field *schema_find(const Schema *schema, const char *key) {
    for (const Field *field = schema->fields; field->key; field++)
        if (text_equal(field->key, key))
            return field;
    return NULL;
}

bool field_is_leaf(const Field *field) {
    return field->type <= FIELD_REF;
}

static bool field_is_bounded(const Field *field) {
    return field->min != 0 || field->max != 0;
}

void *field_struct(const Field *field, const void *slot) {
    if (field->type == FIELD_OPTIONAL)
        return *(void *const *)slot;
    return field->type == FIELD_STRUCT ? (void *)slot : NULL;
}

AnyList field_elements(const Field *field, const void *slot) {
    if (field->type == FIELD_ARRAY)
        return (AnyList){(char *)slot, (int32_t)(field->size / field->item->size)};
    return field->type == FIELD_LIST ? *(const AnyList *)slot : (AnyList){0};
}

void field_set_default(const Field *field, void *slot) {
    memset(slot, 0, field->size);
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)slot = field->fallback[0] != 0;
        break;
    case FIELD_INT:
    case FIELD_ENUM:
    case FIELD_FLAGS:
        *(int32_t *)slot = (int32_t)field->fallback[0];
        break;
    case FIELD_FLOAT:
    case FIELD_RANGE:
    case FIELD_COLOR:
        memcpy(slot, field->fallback, field->size);
        break;
    case FIELD_TEXT:
    case FIELD_REF:
        if (field->fallback_text)
            text_store(slot, field->type == FIELD_REF ? NAME_BYTES : field->size,
                       field->fallback_text);
        break;
    case FIELD_STRUCT:
        fields_set_defaults(field->schema, slot);
        break;
    case FIELD_ARRAY:
        for (size_t at = 0; at < field->size; at += field->item->size)
            field_set_default(field->item, (char *)slot + at);
        break;
    default:
        break;
    }
}

void fields_set_defaults(const Schema *schema, void *value) {
    memset(value, 0, schema->size);
    for (const Field *field = schema->fields; field->key; field++)
        field_set_default(field, (char *)value + field->offset);
}

static int count_names(const Field *field) {
    int count = 0;
    while (field->names[count])
        count++;
    return count;
}

static void describe_names(const Field *field, const char *opening, Buffer *out) {
    buffer_append_text(out, opening);
    for (int i = 0; field->names[i]; i++)
        buffer_printf(out, "%s\"%s\"", i ? ", " : " ", field->names[i]);
}

static void describe_numbers(const Field *field, Buffer *out) {
    if (field->type == FIELD_INT)
        buffer_append_text(out, "a whole number");
    else if (field->type == FIELD_RANGE)
        buffer_append_text(out, "a number or [least, most]");
    else if (field->size == sizeof(float))
        buffer_append_text(out, "a number");
    else
        buffer_printf(out, "a list of %zu numbers", field->size / sizeof(float));
    if (field_is_bounded(field))
        buffer_printf(out, " from %.10g to %.10g", field->min, field->max);
}

void field_describe(const Field *field, Buffer *out) {
    switch (field->type) {
    case FIELD_BOOL:
        buffer_append_text(out, "true or false");
        break;
    case FIELD_INT:
    case FIELD_FLOAT:
    case FIELD_RANGE:
        describe_numbers(field, out);
        break;
    case FIELD_COLOR:
        buffer_append_text(out, "\"#rrggbb\", \"#rrggbbaa\" or 3 or 4 numbers from 0 to 1");
        break;
    case FIELD_TEXT:
        buffer_printf(out, "text of at most %zu bytes", field->size - 1);
        break;
    case FIELD_ENUM:
        describe_names(field, "one of", out);
        break;
    case FIELD_FLAGS:
        describe_names(field, "a list of any of", out);
        break;
    case FIELD_REF:
        buffer_printf(out, "the name of a file in %s/", field->kind);
        break;
    case FIELD_STRUCT:
    case FIELD_OPTIONAL:
        buffer_append_text(out, "an object");
        break;
    case FIELD_ARRAY:
        buffer_printf(out, "a list of %zu", field->size / field->item->size);
        break;
    default:
        buffer_printf(out, "a list of %.0f to %.0f", field->min, field->max);
    }
}

static bool refuse(const Field *field, const KeyPath *path, double value, Error *err) {
    AUTO(buffer_free) Buffer expected = {0};
    field_describe(field, &expected);
    return error_set(err, "%s %s %.7g, expected %s", key_path_text(path).text,
                     field->size > sizeof(float) ? "has" : "is", value, expected.data);
}

static bool check_floats(const Field *field, const float *numbers, const KeyPath *path,
                         Error *err) {
    bool color = field->type == FIELD_COLOR;
    float min = color ? 0 : (float)field->min, max = color ? 1 : (float)field->max;
    for (size_t i = 0; i < field->size / sizeof(float); i++)
        if (!isfinite(numbers[i]) || (min != max && (numbers[i] < min || numbers[i] > max)))
            return refuse(field, path, numbers[i], err);
    if (field->type == FIELD_RANGE && numbers[0] > numbers[1])
        return error_set(err, "%s is [%g, %g], expected the lesser number first",
                         key_path_text(path).text, numbers[0], numbers[1]);
    return true;
}

static bool check_integer(const Field *field, int32_t number, const KeyPath *path, Error *err) {
    bool valid = !field_is_bounded(field) || (number >= field->min && number <= field->max);
    if (field->type != FIELD_INT) {
        int names = count_names(field);
        valid = number >= 0 && number < (field->type == FIELD_ENUM ? names : 1 << names);
    }
    return valid || refuse(field, path, number, err);
}

bool field_check_leaf(const Field *field, const void *slot, const KeyPath *path, Error *err) {
    switch (field->type) {
    case FIELD_BOOL:
        return *(const uint8_t *)slot <= 1 || refuse(field, path, *(const uint8_t *)slot, err);
    case FIELD_INT:
    case FIELD_ENUM:
    case FIELD_FLAGS:
        return check_integer(field, *(const int32_t *)slot, path, err);
    case FIELD_TEXT:
    case FIELD_REF:
        if (!memchr(slot, '\0', field->type == FIELD_REF ? NAME_BYTES : field->size))
            return error_set(err, "%s has no end", key_path_text(path).text);
        if (field->required && !*(const char *)slot)
            return error_set(err, "%s is empty", key_path_text(path).text);
        return true;
    default:
        return check_floats(field, slot, path, err);
    }
}

bool field_check_length(const Field *field, size_t length, const KeyPath *path, Error *err) {
    size_t min = (size_t)field->min, max = (size_t)field->max;
    if (field->type == FIELD_ARRAY)
        min = max = field->size / field->item->size;
    if (length < min || length > max)
        return error_set(err, "%s has %zu entries, expected %zu to %zu", key_path_text(path).text,
                         length, min, max);
    return true;
}

bool schema_check_rules(const Schema *schema, const void *value, const KeyPath *path, Error *err) {
    if (!schema->check || schema->check(value, err))
        return true;
    return path ? error_wrap(err, "%s", key_path_text(path).text) : false;
}

static bool check_struct(const Schema *schema, const char *value, const KeyPath *path, Error *err) {
    for (const Field *field = schema->fields; field->key; field++)
        if (!field_check(field, value + field->offset, &(KeyPath){path, field->key}, err))
            return false;
    return schema_check_rules(schema, value, path, err);
}

bool field_check(const Field *field, const void *slot, const KeyPath *path, Error *err) {
    if (field_is_leaf(field))
        return field_check_leaf(field, slot, path, err);
    if (field->schema) {
        const void *inner = field_struct(field, slot);
        return !inner || check_struct(field->schema, inner, path, err);
    }
    if (!field->item)
        return true;
    AnyList list = field_elements(field, slot);
    if (!field_check_length(field, list.count, path, err))
        return false;
    for (int i = 0; i < list.count; i++)
        if (!field_check(field->item, list.items + i * field->item->size, &(KeyPath){path, NULL, i},
                         err))
            return false;
    return true;
}

bool fields_check(const Schema *schema, const void *value, Error *err) {
    return check_struct(schema, value, NULL, err);
}

static bool visit_struct(const Schema *schema, char *value, const KeyPath *path,
                         const RefVisitor *visitor, Error *err) {
    for (const Field *field = schema->fields; value && field->key; field++)
        if (!field_visit_refs(field, value + field->offset, &(KeyPath){path, field->key}, visitor,
                              err))
            return false;
    return true;
}

bool field_visit_refs(const Field *field, void *slot, const KeyPath *path,
                      const RefVisitor *visitor, Error *err) {
    if (field->cosmetic && visitor->skip_cosmetic)
        return true;
    if (field->type == FIELD_REF)
        return !((Ref *)slot)->name[0] || visitor->visit(visitor->context, field, slot, path, err);
    if (field->schema)
        return visit_struct(field->schema, field_struct(field, slot), path, visitor, err);
    if (!field->item || field->item->type < FIELD_REF)
        return true;
    AnyList list = field_elements(field, slot);
    for (int i = 0; i < list.count; i++)
        if (!field_visit_refs(field->item, list.items + i * field->item->size,
                              &(KeyPath){path, NULL, i}, visitor, err))
            return false;
    return true;
}

bool fields_visit_refs(const Schema *schema, void *value, const RefVisitor *visitor, Error *err) {
    return visit_struct(schema, value, NULL, visitor, err);
}
