#include "updater/format/pack.h"

#include <assert.h>
#include <sys/param.h>

#include "common/memory.h"

enum {
    FILE_LEVEL = 3,
    DOCUMENT_LEVEL = 3,
    QUICK_LEVEL = 1,
    CHUNK_BYTES = 128 << 10,
    SAMPLE_BYTES = 8 << 10,
    BYTES_PER_SAMPLE = 1 << 20,
    MIN_SAMPLES = 2,
    MAX_SAMPLES = 256,
    MIN_FILE_BYTES = 256,
    NEARLY_DENSE_PERCENT = 70,
    DENSE_PERCENT = 95,
    MAX_WINDOW_LOG = 23, /* what a frame may ask of a player's memory: 8 MiB */
};

void compressor_free(ZSTD_CCtx **compressor) {
    ZSTD_freeCCtx(*compressor);
    *compressor = NULL;
}

void decompressor_free(ZSTD_DCtx **decompressor) {
    ZSTD_freeDCtx(*decompressor);
    *decompressor = NULL;
}

int pack_choose_level(ZSTD_CCtx *compressor, int source, uint64_t size) {
    if (size <= MIN_SAMPLES * SAMPLE_BYTES)
        return size >= MIN_FILE_BYTES ? FILE_LEVEL : 0;
    uint64_t samples = MIN(MIN_SAMPLES + size / BYTES_PER_SAMPLE, MAX_SAMPLES), packed_bytes = 0;
    uint64_t stride = size / samples;
    for (uint64_t i = 0; i < samples; i++) {
        char sample[SAMPLE_BYTES], packed[ZSTD_COMPRESSBOUND(SAMPLE_BYTES)];
        uint64_t offset = i * stride + (stride - SAMPLE_BYTES) / 2;
        Error reported_by_packing;
        if (!fd_read_exactly(source, sample, sizeof sample, offset, &reported_by_packing))
            return FILE_LEVEL;
        packed_bytes += ZSTD_compressCCtx(compressor, packed, sizeof packed, sample, sizeof sample,
                                          QUICK_LEVEL);
    }
    /* Nearly dense data gains from entropy coding alone, and a harder search finds nothing. */
    uint64_t percent = 100 * packed_bytes / (samples * SAMPLE_BYTES);
    return percent >= DENSE_PERCENT          ? 0
           : percent >= NEARLY_DENSE_PERCENT ? QUICK_LEVEL
                                             : FILE_LEVEL;
}

static bool pack_chunk(ZSTD_CCtx *compressor, ZSTD_inBuffer input, bool last, Sink *out,
                       Error *err) {
    AUTO_FREE char *packed = memory_resize(NULL, CHUNK_BYTES, 1);
    size_t pending;
    do {
        ZSTD_outBuffer output = {packed, CHUNK_BYTES, 0};
        pending =
            ZSTD_compressStream2(compressor, &output, &input, last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(pending))
            return error_set(err, "compressing: %s", ZSTD_getErrorName(pending));
        if (!sink_write(out, packed, output.pos, err))
            return false;
    } while (last ? pending > 0 : input.pos < input.size);
    return true;
}

bool pack_file(ZSTD_CCtx *compressor, int level, int source, uint64_t size, Sink *out, Error *err) {
    ZSTD_CCtx_reset(compressor, ZSTD_reset_session_and_parameters);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setPledgedSrcSize(compressor, size);
    AUTO_FREE char *chunk = memory_resize(NULL, CHUNK_BYTES, 1);
    for (uint64_t offset = 0; offset < size; offset += CHUNK_BYTES) {
        ZSTD_inBuffer input = {chunk, MIN(CHUNK_BYTES, size - offset), 0};
        if (!fd_read_exactly(source, chunk, input.size, offset, err) ||
            !pack_chunk(compressor, input, offset + input.size == size, out, err))
            return false;
    }
    return true;
}

void pack_bytes(const Buffer *bytes, Buffer *out) {
    size_t start = out->size, room = ZSTD_compressBound(bytes->size);
    size_t size =
        ZSTD_compress(buffer_extend(out, room), room, bytes->data, bytes->size, DOCUMENT_LEVEL);
    assert(!ZSTD_isError(size));
    buffer_truncate(out, start + size);
}

static bool unpack_chunk(ZSTD_DCtx *decompressor, ZSTD_inBuffer input, Sink *out, Error *err) {
    AUTO_FREE char *plain = memory_resize(NULL, CHUNK_BYTES, 1);
    ZSTD_outBuffer output;
    do {
        output = (ZSTD_outBuffer){plain, CHUNK_BYTES, 0};
        size_t result = ZSTD_decompressStream(decompressor, &output, &input);
        if (ZSTD_isError(result))
            return error_set(err, "it is damaged: %s", ZSTD_getErrorName(result));
        if (!sink_write(out, plain, output.pos, err))
            return false;
    } while (input.pos < input.size || output.pos == output.size);
    return true;
}

static bool unpack_file(int source, uint64_t size, Sink *out, Error *err) {
    AUTO(decompressor_free) ZSTD_DCtx *decompressor = ZSTD_createDCtx();
    ZSTD_DCtx_setParameter(decompressor, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
    AUTO_FREE char *chunk = memory_resize(NULL, CHUNK_BYTES, 1);
    for (uint64_t offset = 0; offset < size; offset += CHUNK_BYTES) {
        ZSTD_inBuffer input = {chunk, MIN(CHUNK_BYTES, size - offset), 0};
        if (!fd_read_exactly(source, chunk, input.size, offset, err) ||
            !unpack_chunk(decompressor, input, out, err))
            return false;
    }
    return true;
}

bool unpack_content(int source, const Content *content, Sink *out, Error *err) {
    out->max_bytes = content->plain.size;
    bool written = content->packed.size ? unpack_file(source, content->packed.size, out, err)
                                        : sink_write_file(out, source, err);
    return written && sink_expect(out, &content->plain, err);
}
