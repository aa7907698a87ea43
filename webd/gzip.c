#include "webd/gzip.h"

#define ZLIB_CONST
#include <endian.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, LEVEL = 4, MEMORY_LEVEL = 8, MAX_EXPANDED_BYTES = 1 << 28 };

void gzip_compress(const void *bytes, size_t size, Buffer *out) {
    z_stream stream = {.next_in = bytes, .avail_in = size};
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, 0) != Z_OK)
        abort(); /* out of memory */
    stream.avail_out = deflateBound(&stream, size);
    stream.next_out = (Bytef *)buffer_extend(out, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_truncate(out, out->size - stream.avail_out);
    deflateEnd(&stream);
}

bool gzip_expand(const void *bytes, size_t size, Buffer *out, Error *err) {
    uint32_t trailer = UINT32_MAX;
    if (size >= sizeof trailer)
        memcpy(&trailer, (const char *)bytes + size - sizeof trailer, sizeof trailer);
    z_stream stream = {.next_in = bytes, .avail_in = size, .avail_out = le32toh(trailer)};
    if (stream.avail_out > MAX_EXPANDED_BYTES || inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return error_set(err, "damaged gzip data");
    stream.next_out = (Bytef *)buffer_extend(out, stream.avail_out);
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return status == Z_STREAM_END || error_set(err, "damaged gzip data");
}
