#include "common/fields/image.h"

#include <string.h>

enum { ALIGNMENT = 8 };

static size_t reserve(Buffer *image, size_t size) {
    size_t padding = -image->size % ALIGNMENT;
    memset(buffer_extend(image, padding + size), 0, padding + size);
    return image->size - size;
}

static void put_field(Buffer *image, size_t at, const Field *field, const void *slot);

/* Field by field, so that padding and members outside the table stay zero and baking repeats. */
static void put_struct(Buffer *image, size_t at, const Schema *schema, const char *value) {
    for (const Field *field = schema->fields; field->key; field++)
        put_field(image, at + field->offset, field, value + field->offset);
}

static void put_offset(Buffer *image, size_t at, uintptr_t offset) {
    memcpy(image->data + at, &offset, sizeof offset);
}

static void put_elements(Buffer *image, size_t at, const Field *item, AnyList list) {
    for (int i = 0; i < list.count; i++)
        put_field(image, at + i * item->size, item, list.items + i * item->size);
}

static void put_list(Buffer *image, size_t at, const Field *field, AnyList list) {
    if (list.count == 0)
        return;
    size_t items = reserve(image, list.count * (field->item ? field->item->size : 1));
    put_offset(image, at, items);
    memcpy(image->data + at + offsetof(AnyList, count), &list.count, sizeof list.count);
    if (field->item)
        put_elements(image, items, field->item, list);
    else
        memcpy(image->data + items, list.items, list.count);
}

static void put_field(Buffer *image, size_t at, const Field *field, const void *slot) {
    if (field_is_leaf(field))
        memcpy(image->data + at, slot, field->type == FIELD_REF ? NAME_BYTES : field->size);
    else if (field->type == FIELD_STRUCT)
        put_struct(image, at, field->schema, slot);
    else if (field->type == FIELD_ARRAY)
        put_elements(image, at, field->item, field_elements(field, slot));
    else if (field->type != FIELD_OPTIONAL)
        put_list(image, at, field, *(const AnyList *)slot);
    else if (field_struct(field, slot))
        put_offset(image, at, image_append(image, field->schema, field_struct(field, slot)));
}

size_t image_append(Buffer *image, const Schema *schema, const void *value) {
    size_t at = reserve(image, schema->size);
    put_struct(image, at, schema, value);
    return at;
}

static char *claim(Image *image, uintptr_t offset, size_t size) {
    if (offset < image->used || offset % ALIGNMENT || offset > image->size ||
        size > image->size - offset)
        return NULL;
    image->used = offset + size;
    return image->bytes + offset;
}

static bool open_field(Image *image, const Field *field, char *slot);

static bool open_struct(Image *image, const Schema *schema, char *value) {
    for (const Field *field = schema->fields; value && field->key; field++)
        if (!open_field(image, field, value + field->offset))
            return false;
    return value != NULL;
}

static bool open_list(Image *image, const Field *field, AnyList *list) {
    size_t item_size = field->item ? field->item->size : 1;
    if (list->count <= 0)
        return list->count == 0 && !list->items;
    list->items = claim(image, (uintptr_t)list->items, list->count * item_size);
    return list->items != NULL;
}

static bool open_field(Image *image, const Field *field, char *slot) {
    if (field->type == FIELD_REF)
        ((Ref *)slot)->target = NULL;
    if (field->type == FIELD_STRUCT)
        return open_struct(image, field->schema, slot);
    if (field->type == FIELD_OPTIONAL) {
        char **pointer = (char **)slot;
        if (!*pointer)
            return true;
        *pointer = claim(image, (uintptr_t)*pointer, field->schema->size);
        return open_struct(image, field->schema, *pointer);
    }
    if (field->type >= FIELD_LIST && !open_list(image, field, (AnyList *)slot))
        return false;
    if (!field->item || field->item->type < FIELD_REF)
        return true;
    AnyList list = field_elements(field, slot);
    for (int i = 0; i < list.count; i++)
        if (!open_field(image, field->item, list.items + i * field->item->size))
            return false;
    return true;
}

bool image_open(Image *image, size_t offset, const Schema *schema, void **value, Error *err) {
    *value = claim(image, offset, schema->size);
    if (!open_struct(image, schema, *value))
        return error_set(err, "an offset points outside its place");
    return fields_check(schema, *value, err);
}

static void describe_field(const Field *field, Buffer *out) {
    buffer_printf(out, "%s:%d@%zu+%zu", field->key, field->type, field->offset, field->size);
    for (int i = 0; field->names && field->names[i]; i++)
        buffer_printf(out, "|%s", field->names[i]);
    if (field->schema)
        image_describe_layout(field->schema, out);
    if (field->item)
        describe_field(field->item, out);
}

void image_describe_layout(const Schema *schema, Buffer *out) {
    buffer_printf(out, "{%zu ", schema->size);
    for (const Field *field = schema->fields; field->key; field++)
        describe_field(field, out);
    buffer_append_text(out, "}");
}
