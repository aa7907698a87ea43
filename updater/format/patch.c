#include "updater/format/patch.h"

#include <endian.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "updater/format/anchors.h"
#include "updater/format/pack.h"
#include "updater/format/syntax.h"

static const char HEADER[] = "notgit-patch 1\n";
enum {
    FORMAT_VERSION = 1,
    HEADER_BYTES = sizeof HEADER - 1,
    MAX_FRAME_BYTES = ZSTD_COMPRESSBOUND(PATCH_SEGMENT_BYTES),
    WINDOW_LOG = 25, /* spans a window and a segment */
    THOROUGH_LEVEL = 9,
    QUICK_LEVEL = 3,
    MAX_THOROUGH_BYTES = 128 << 20,
    MAX_SHORT_WINDOW_BYTES = 64 << 10, /* that the ordinary search covers whole */
};

/* Little-endian in the file, and followed by the frame. With no frame, the window is copied. */
typedef struct __attribute__((packed)) {
    uint64_t window_offset;
    uint32_t window_size, target_size, frame_size;
} Segment;

typedef struct {
    PatchFile base, target;
    Anchors anchors;
    int64_t shift; /* where the last segment was in the base, less where it is in the target */
    ZSTD_CCtx *compressor;
    char *window, *segment, *frame;
} Maker;

static void maker_free(Maker *maker) {
    anchors_free(&maker->anchors);
    compressor_free(&maker->compressor);
    memory_release(&maker->window);
    memory_release(&maker->segment);
    memory_release(&maker->frame);
}

static bool write_segment(Segment segment, const char *frame, Sink *out, Error *err) {
    Segment encoded = {htole64(segment.window_offset), htole32(segment.window_size),
                       htole32(segment.target_size), htole32(segment.frame_size)};
    return sink_write(out, &encoded, sizeof encoded, err) &&
           sink_write(out, frame, segment.frame_size, err);
}

static bool compress_segment(Maker *maker, Segment segment, Sink *out, Error *err) {
    ZSTD_CCtx *compressor = maker->compressor;
    int level = maker->target.size <= MAX_THOROUGH_BYTES ? THOROUGH_LEVEL : QUICK_LEVEL;
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_windowLog, WINDOW_LOG);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_enableLongDistanceMatching,
                           segment.window_size > MAX_SHORT_WINDOW_BYTES);
    ZSTD_CCtx_refPrefix(compressor, maker->window, segment.window_size);
    size_t size = ZSTD_compress2(compressor, maker->frame, ZSTD_compressBound(segment.target_size),
                                 maker->segment, segment.target_size);
    if (ZSTD_isError(size))
        return error_set(err, "making a patch: %s", ZSTD_getErrorName(size));
    segment.frame_size = (uint32_t)size;
    return write_segment(segment, maker->frame, out, err);
}

/* Most of a large file does not change, so first try where the last segment left off. */
static bool is_copy(Maker *maker, uint64_t offset, size_t size) {
    int64_t start = (int64_t)offset + maker->shift;
    Error reported_by_the_next_read;
    return start >= 0 && (uint64_t)start + size <= maker->base.size &&
           fd_read_exactly(maker->base.fd, maker->window, size, (uint64_t)start,
                           &reported_by_the_next_read) &&
           memcmp(maker->window, maker->segment, size) == 0;
}

static bool locate_segment(Maker *maker, uint64_t offset, size_t size, Monitor *monitor,
                           Error *err) {
    if (maker->base.size <= PATCH_WINDOW_BYTES)
        return true;
    if (!maker->anchors.scanned &&
        !anchors_scan(&maker->anchors, maker->base.fd, maker->base.size, monitor, err))
        return false;
    int64_t start;
    if (anchors_locate(&maker->anchors, maker->segment, size, &start))
        maker->shift = start - (int64_t)offset;
    return true;
}

static bool make_segment(Maker *maker, uint64_t offset, uint32_t size, Sink *out, Error *err) {
    if (!fd_read_exactly(maker->target.fd, maker->segment, size, offset, err))
        return false;
    int64_t last_shift = maker->shift;
    bool copy = is_copy(maker, offset, size);
    if (!copy && !locate_segment(maker, offset, size, out->monitor, err))
        return false;
    int64_t start = (int64_t)offset + maker->shift;
    if (copy || (maker->shift != last_shift && is_copy(maker, offset, size)))
        return write_segment((Segment){(uint64_t)start, size, size, 0}, "", out, err);

    uint32_t window_size = (uint32_t)MIN(maker->base.size, PATCH_WINDOW_BYTES);
    int64_t centred = start - ((int64_t)window_size - size) / 2;
    uint64_t window_offset = MIN((uint64_t)MAX(centred, 0), maker->base.size - window_size);
    return fd_read_exactly(maker->base.fd, maker->window, window_size, window_offset, err) &&
           compress_segment(maker, (Segment){window_offset, window_size, size, 0}, out, err);
}

bool patch_make(PatchFile base, PatchFile target, Sink *out, Error *err) {
    size_t segment_room = MIN(target.size, PATCH_SEGMENT_BYTES);
    AUTO(maker_free)
    Maker maker = {
        .base = base,
        .target = target,
        .compressor = ZSTD_createCCtx(),
        .window = memory_resize(NULL, MIN(base.size, PATCH_WINDOW_BYTES) + 1, 1),
        .segment = memory_resize(NULL, segment_room + 1, 1),
        .frame = memory_resize(NULL, ZSTD_compressBound(segment_room), 1),
    };
    if (!sink_write(out, HEADER, HEADER_BYTES, err))
        return false;
    for (uint64_t offset = 0; offset < target.size; offset += PATCH_SEGMENT_BYTES) {
        uint32_t size = (uint32_t)MIN(target.size - offset, PATCH_SEGMENT_BYTES);
        if (!make_segment(&maker, offset, size, out, err) || !monitor_add(out->monitor, size, err))
            return false;
    }
    return true;
}

static bool read_segment(int patch, uint64_t offset, Segment *out, Error *err) {
    Segment encoded;
    if (!fd_read_exactly(patch, &encoded, sizeof encoded, offset, err))
        return false;
    *out = (Segment){le64toh(encoded.window_offset), le32toh(encoded.window_size),
                     le32toh(encoded.target_size), le32toh(encoded.frame_size)};
    if (out->window_offset > MAX_BLOB_BYTES || out->window_size > PATCH_WINDOW_BYTES ||
        out->target_size == 0 || out->target_size > PATCH_SEGMENT_BYTES ||
        out->frame_size > MAX_FRAME_BYTES ||
        (out->frame_size == 0 && out->window_size != out->target_size))
        return error_set(err, "the patch is damaged: a segment's sizes are out of range");
    return true;
}

static bool apply_segment(int base, int patch, uint64_t frame_offset, Segment segment, Sink *out,
                          Error *err) {
    AUTO_FREE char *window = memory_resize(NULL, segment.window_size + 1, 1);
    if (!fd_read_exactly(base, window, segment.window_size, segment.window_offset, err))
        return error_wrap(err, "reading the file to be patched");
    if (segment.frame_size == 0)
        return sink_write(out, window, segment.window_size, err);

    AUTO_FREE char *frame = memory_resize(NULL, segment.frame_size, 1);
    AUTO_FREE char *target = memory_resize(NULL, segment.target_size, 1);
    if (!fd_read_exactly(patch, frame, segment.frame_size, frame_offset, err))
        return error_wrap(err, "reading the patch");
    AUTO(decompressor_free) ZSTD_DCtx *decompressor = ZSTD_createDCtx();
    ZSTD_DCtx_refPrefix(decompressor, window, segment.window_size);
    if (ZSTD_decompressDCtx(decompressor, target, segment.target_size, frame, segment.frame_size) !=
        segment.target_size)
        return error_set(err, "the patch is damaged: a segment does not decode");
    return sink_write(out, target, segment.target_size, err);
}

static bool check_header(PatchFile patch, Error *err) {
    char text[HEADER_BYTES + 1] = "", *rest = text;
    if (!fd_read_exactly(patch.fd, text, HEADER_BYTES, 0, err))
        return error_wrap(err, "it is not a patch");
    return header_check(line_take(&rest), "notgit-patch", FORMAT_VERSION, err);
}

bool patch_apply(int base, PatchFile patch, const Blob *target, Sink *out, Error *err) {
    if (!check_header(patch, err))
        return false;
    out->max_bytes = target->size;
    for (uint64_t offset = HEADER_BYTES; offset < patch.size;) {
        Segment segment;
        if (!read_segment(patch.fd, offset, &segment, err) ||
            !apply_segment(base, patch.fd, offset + sizeof segment, segment, out, err))
            return false;
        offset += sizeof segment + segment.frame_size;
    }
    return sink_expect(out, target, err);
}
