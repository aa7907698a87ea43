/* The wrapping of replays and race logs: eight letters, a version, the body's size, and the body as
 * a zlib stream. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

typedef struct {
    const char *magic, *noun;
    unsigned version;
    size_t max_body_bytes;
} PackedKind;

/* Its size, and then its bytes. */
void packed_file_add_section(Buffer *body, const void *bytes, size_t size);
void packed_file_encode(const PackedKind *kind, const Buffer *body, Buffer *out);

bool packed_file_is(const PackedKind *kind, const Buffer *bytes);
/* `newer` tells a file from a later version from a damaged one. */
bool packed_file_decode(const PackedKind *kind, const Buffer *bytes, Buffer *body, bool *newer,
                        Error *err);
