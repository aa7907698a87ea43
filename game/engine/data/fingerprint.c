#include "game/engine/data/fingerprint.h"

#include <stdlib.h>
#include <string.h>

#include "common/fields/binary.h"
#include "common/memory.h"
#include "common/text.h"

typedef struct {
    Buffer *out;
    const Schema *ignored;
    const Asset **written; /* each asset is spelled out once, which also ends cycles */
    size_t count, capacity;
} Fingerprint;

static void add_struct(Fingerprint *print, const Schema *schema, const char *value);

static void add_asset(Fingerprint *print, const Asset *asset) {
    size_t start = print->out->size, position = print->count;
    for (size_t i = 0; i < print->count; i++) {
        if (print->written[i] == asset) {
            binary_put_text(print->out, asset->name);
            return;
        }
    }
    *ARRAY_PUSH(print->written, print->count, print->capacity) = asset;
    add_struct(print, asset->kind->schema, (const char *)asset);
    if (print->out->size == start)
        print->count = position;
    else
        binary_put_text(print->out, asset->name);
}

static bool is_default(const Field *field, const void *slot) {
    AUTO_FREE void *fallback = memory_zeroed(1, field->size);
    field_set_default(field, fallback);
    return memcmp(fallback, slot, field->size) == 0;
}

static void add_value(Fingerprint *print, const Field *field, const void *slot) {
    if (field->type == FIELD_REF) {
        const Asset *target = ((const Ref *)slot)->target;
        if (target)
            add_asset(print, target);
        if (target && field->overrides)
            buffer_append_text(print->out, "+");
    } else if (field_is_leaf(field)) {
        if (!is_default(field, slot))
            field_encode(field, slot, true, print->out);
    } else if (field->schema) {
        const void *inner = field_struct(field, slot);
        if (inner && field->schema != print->ignored)
            add_struct(print, field->schema, inner);
        if (inner && field->type == FIELD_OPTIONAL)
            buffer_append_text(print->out, "+");
    } else {
        AnyList list = field_elements(field, slot);
        for (int i = 0; i < list.count; i++) {
            add_value(print, field->item, list.items + i * field->item->size);
            buffer_append_text(print->out, ",");
        }
    }
}

static void add_struct(Fingerprint *print, const Schema *schema, const char *value) {
    for (const Field *field = schema->fields; field->key; field++) {
        size_t start = print->out->size;
        if (!field->cosmetic)
            add_value(print, field, value + field->offset);
        size_t size = print->out->size - start;
        if (size) {
            binary_put_u32(print->out, (uint32_t)size);
            binary_put_text(print->out, field->key);
        }
    }
}

void asset_fingerprint(const void *definition, const Schema *ignored, Buffer *out) {
    Fingerprint print = {out, ignored};
    add_asset(&print, definition);
    free(print.written);
}
