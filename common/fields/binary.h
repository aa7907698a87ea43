/* Fields as compact little-endian bytes, for state that is saved, sent or hashed. State has a fixed
 * size, so lists and optional structs have no binary form. */
#pragma once

#include "common/fields/fields.h"

/* Reads bytes that nobody has vouched for. Past the end it gives zeros and sets `overrun`. */
typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool overrun;
} Reader;

/* The next `size` bytes as a reader of their own. */
Reader reader_take(Reader *reader, size_t size);
void reader_copy(Reader *reader, void *out, size_t size);
uint32_t reader_u32(Reader *reader);
/* Text of up to 255 bytes, after its length. Text that does not fit is an overrun. */
void reader_text(Reader *reader, char *out, size_t capacity);

void binary_put_u32(Buffer *out, uint32_t number);
void binary_put_text(Buffer *out, const char *text);

void field_encode(const Field *field, const void *slot, bool skip_cosmetic, Buffer *out);

/* Checks what it reads. A Ref gets its name and no target. On failure `slot` holds rubbish. */
bool field_decode(const Field *field, void *slot, Reader *reader, const KeyPath *path, Error *err);
