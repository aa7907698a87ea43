#include "game/sim/race/packed_file.h"

#include <assert.h>
#include <string.h>
#include <zlib.h>

#include "common/fields/binary.h"

enum { MAGIC_BYTES = 8 };

void packed_file_add_section(Buffer *body, const void *bytes, size_t size) {
    binary_put_u32(body, (uint32_t)size);
    buffer_append(body, bytes, size);
}

void packed_file_encode(const PackedKind *kind, const Buffer *body, Buffer *out) {
    buffer_append(out, kind->magic, MAGIC_BYTES);
    binary_put_u32(out, kind->version);
    binary_put_u32(out, (uint32_t)body->size);
    size_t start = out->size;
    uLongf size = compressBound(body->size);
    Bytef *room = (Bytef *)buffer_extend(out, size);
    int status = compress(room, &size, (const Bytef *)body->data, body->size);
    assert(status == Z_OK);
    buffer_truncate(out, start + size);
}

bool packed_file_is(const PackedKind *kind, const Buffer *bytes) {
    return bytes->size >= MAGIC_BYTES && memcmp(bytes->data, kind->magic, MAGIC_BYTES) == 0;
}

bool packed_file_decode(const PackedKind *kind, const Buffer *bytes, Buffer *body, bool *newer,
                        Error *err) {
    Reader file = {(const uint8_t *)bytes->data, bytes->size};
    reader_take(&file, MAGIC_BYTES);
    uint32_t version = reader_u32(&file);
    uLongf claimed = reader_u32(&file), size = claimed;
    if (file.overrun || !packed_file_is(kind, bytes) || version == 0)
        return error_set(err, "it is not a Kerbside %s", kind->noun);
    /* A wild number is damage, not the future. */
    *newer = version > kind->version && version < kind->version + 100;
    if (version != kind->version)
        return error_set(err, "it has format version %u, and this program reads up to %u", version,
                         kind->version);
    if (claimed > kind->max_body_bytes)
        return error_set(err, "it unpacks to more than %zu bytes", kind->max_body_bytes);
    uLong used = file.left;
    if (uncompress2((Bytef *)buffer_extend(body, size), &size, file.bytes, &used) != Z_OK ||
        size != claimed || used != file.left)
        return error_set(err, "it is cut short, or fails its checksum");
    return true;
}
