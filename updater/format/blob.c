#include "updater/format/blob.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/file.h"
#include "common/json.h"

enum { CHUNK_BYTES = 256 << 10, WRITEBACK_BYTES = 8 << 20, MIN_WRITEBACK_BYTES = 64 << 10 };

BlobName blob_hex(const Sha256 *hash) {
    BlobName name;
    hex_encode(hash->bytes, sizeof hash->bytes, name.text);
    return name;
}

BlobName blob_path(const Sha256 *hash) {
    BlobName hex = blob_hex(hash), path;
    snprintf(path.text, sizeof path.text, "objects/%.2s/%.62s", hex.text, hex.text + 2);
    return path;
}

bool blob_equal(const Blob *a, const Blob *b) {
    return a->size == b->size && sha256_equal(&a->hash, &b->hash);
}

const Blob *content_on_wire(const Content *content) {
    return content->packed.size ? &content->packed : &content->plain;
}

json_t *blob_to_json(const Blob *blob) {
    return json_pack("{ss sI}", "sha256", blob_hex(&blob->hash).text, "size",
                     (json_int_t)blob->size);
}

bool blob_from_json(const json_t *json, Blob *out) {
    const json_t *size = json_object_get(json, "size");
    out->size = (uint64_t)json_integer_value(size);
    return json_is_integer(size) && out->size <= MAX_BLOB_BYTES &&
           hex_decode(json_text_at(json, "sha256", ""), &out->hash, sizeof out->hash);
}

json_t *content_to_json(const Content *content) {
    json_t *json = blob_to_json(&content->plain);
    if (content->packed.size)
        json_object_set_new(json, "packed", blob_to_json(&content->packed));
    return json;
}

bool content_from_json(const json_t *json, Content *out) {
    const json_t *packed = json_object_get(json, "packed");
    *out = (Content){0};
    return blob_from_json(json, &out->plain) && (!packed || blob_from_json(packed, &out->packed));
}

Sink sink_to(int fd, Monitor *monitor) {
    return (Sink){.fd = fd,
                  .max_bytes = MAX_BLOB_BYTES,
                  .monitor = monitor,
                  .hasher = hasher_start(HASH_SHA256)};
}

void sink_free(Sink *sink) {
    hasher_free(&sink->hasher);
}

/* Sets the disk working now, so that the sync at the end has little left to wait for. */
static void start_writeback(Sink *sink, uint64_t min_bytes) {
    if (sink->fd < 0 || sink->size - sink->flushed_size < min_bytes)
        return;
    sync_file_range(sink->fd, (off_t)sink->flushed_size, 0, SYNC_FILE_RANGE_WRITE);
    sink->flushed_size = sink->size;
}

bool sink_write(Sink *sink, const void *bytes, size_t size, Error *err) {
    sink->overflowed = size > sink->max_bytes - sink->size;
    if (sink->overflowed)
        return error_set(err, "it is longer than the %" PRIu64 " bytes expected", sink->max_bytes);
    if (sink->fd >= 0 && !fd_write_all(sink->fd, bytes, size, err)) {
        sink->write_failed = true;
        return error_wrap(err, "writing to disk");
    }
    if (sink->buffer)
        buffer_append(sink->buffer, bytes, size);
    if (sink->also)
        hasher_add(sink->also, bytes, size);
    hasher_add(&sink->hasher, bytes, size);
    sink->size += size;
    start_writeback(sink, WRITEBACK_BYTES);
    return monitor_add(sink->monitor, sink->is_progress ? size : 0, err);
}

bool sink_write_file(Sink *sink, int source, Error *err) {
    AUTO_FREE char *chunk = memory_resize(NULL, CHUNK_BYTES, 1);
    for (off_t offset = 0;;) {
        ssize_t count = pread(source, chunk, CHUNK_BYTES, offset);
        if (count == 0)
            return true;
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return error_set(err, "%m");
        if (!sink_write(sink, chunk, (size_t)count, err))
            return false;
        offset += count;
    }
}

Blob sink_finish(Sink *sink) {
    start_writeback(sink, MIN_WRITEBACK_BYTES);
    Blob blob = {.size = sink->size};
    hasher_finish(&sink->hasher, blob.hash.bytes);
    sink->size = sink->flushed_size = 0;
    return blob;
}

bool sink_expect(Sink *sink, const Blob *expected, Error *err) {
    Blob blob = sink_finish(sink);
    if (blob.size != expected->size)
        return error_set(err, "it is damaged: it has %" PRIu64 " bytes, expected %" PRIu64,
                         blob.size, expected->size);
    return blob_equal(&blob, expected) ||
           error_set(err, "it is damaged: its SHA-256 hash is not the one that was signed");
}

bool blob_of_file(int fd, Monitor *monitor, Blob *out, Error *err) {
    AUTO(sink_free) Sink sink = sink_to(-1, monitor);
    sink.is_progress = true;
    if (!sink_write_file(&sink, fd, err))
        return false;
    *out = sink_finish(&sink);
    return true;
}

bool fd_read_exactly(int fd, void *bytes, size_t size, uint64_t offset, Error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(fd, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return error_set(err, "it ends too soon");
        if (count < 0 && errno != EINTR)
            return error_set(err, "%m");
        if (count > 0)
            done += (size_t)count;
    }
    return true;
}

bool fd_from_bytes(const void *bytes, size_t size, int *fd, Error *err) {
    *fd = memfd_create("release", MFD_CLOEXEC);
    if (*fd < 0)
        return error_set(err, "making a file in memory: %m");
    return fd_write_all(*fd, bytes, size, err);
}
