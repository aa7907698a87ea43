#include "common/fields/binary.h"

#include <assert.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");

Reader reader_take(Reader *reader, size_t size) {
    if (reader->overrun || size > reader->left) {
        *reader = (Reader){.overrun = true};
        return *reader;
    }
    Reader taken = {reader->bytes, size};
    if (size)
        *reader = (Reader){reader->bytes + size, reader->left - size};
    return taken;
}

void reader_copy(Reader *reader, void *out, size_t size) {
    Reader taken = reader_take(reader, size);
    if (taken.left)
        memcpy(out, taken.bytes, size);
    else
        memset(out, 0, size);
}

uint32_t reader_u32(Reader *reader) {
    uint32_t number;
    reader_copy(reader, &number, sizeof number);
    return number;
}

void reader_text(Reader *reader, char *out, size_t capacity) {
    uint8_t length;
    reader_copy(reader, &length, 1);
    memset(out, 0, capacity);
    if (length < capacity)
        reader_copy(reader, out, length);
    else
        *reader = (Reader){.overrun = true};
}

void binary_put_u32(Buffer *out, uint32_t number) {
    buffer_append(out, &number, sizeof number);
}

void binary_put_text(Buffer *out, const char *text) {
    uint8_t length = (uint8_t)strnlen(text, UINT8_MAX);
    buffer_append(out, &length, 1);
    buffer_append(out, text, length);
}

void field_encode(const Field *field, const void *slot, bool skip_cosmetic, Buffer *out) {
    if (field->cosmetic && skip_cosmetic)
        return;
    if (field->type == FIELD_TEXT || field->type == FIELD_REF) {
        binary_put_text(out, slot);
    } else if (field_is_leaf(field)) {
        buffer_append(out, slot, field->size);
    } else if (field->type == FIELD_STRUCT) {
        for (const Field *inner = field->schema->fields; inner->key; inner++)
            field_encode(inner, (const char *)slot + inner->offset, skip_cosmetic, out);
    } else {
        assert(field->type == FIELD_ARRAY);
        for (size_t at = 0; at < field->size; at += field->item->size)
            field_encode(field->item, (const char *)slot + at, skip_cosmetic, out);
    }
}

static void read_field(const Field *field, char *slot, Reader *reader) {
    if (field->type == FIELD_REF) {
        ((Ref *)slot)->target = NULL;
        reader_text(reader, slot, NAME_BYTES);
    } else if (field->type == FIELD_TEXT) {
        reader_text(reader, slot, field->size);
    } else if (field_is_leaf(field)) {
        reader_copy(reader, slot, field->size);
    } else if (field->type == FIELD_STRUCT) {
        for (const Field *inner = field->schema->fields; inner->key; inner++)
            read_field(inner, slot + inner->offset, reader);
    } else {
        assert(field->type == FIELD_ARRAY);
        for (size_t at = 0; at < field->size; at += field->item->size)
            read_field(field->item, slot + at, reader);
    }
}

bool field_decode(const Field *field, void *slot, Reader *reader, const KeyPath *path, Error *err) {
    read_field(field, slot, reader);
    if (reader->overrun)
        return error_set(err, "%s is cut short", key_path_text(path).text);
    return field_check(field, slot, path, err);
}
