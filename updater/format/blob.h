/* Runs of bytes known by their hash and size, and the writing and reading of them. */
#pragma once

#include <jansson.h>

#include "common/buffer.h"
#include "common/hash.h"
#include "updater/base/monitor.h"

/* 1 TiB. With the limit on entries, no sum of sizes can overflow. */
#define MAX_BLOB_BYTES ((int64_t)1 << 40)

typedef struct {
    Sha256 hash;
    uint64_t size;
} Blob;

/* A file's bytes, and the zstd form in which they travel if that is worth having. */
typedef struct {
    Blob plain;
    Blob packed; /* size 0 if there is none */
} Content;

typedef struct {
    char text[sizeof "objects//" + SHA256_HEX_SIZE];
} BlobName;

BlobName blob_hex(const Sha256 *hash);
/* "objects/ab/cdef...": where an object is, in a store and under a product's URL. */
BlobName blob_path(const Sha256 *hash);

bool blob_equal(const Blob *a, const Blob *b);
const Blob *content_on_wire(const Content *content);

json_t *blob_to_json(const Blob *blob);
bool blob_from_json(const json_t *json, Blob *out);
json_t *content_to_json(const Content *content);
bool content_from_json(const json_t *json, Content *out);

/* Hashes and counts all that is written to it. Use as AUTO(sink_free) Sink sink = sink_to(fd). */
typedef struct {
    int fd;             /* negative to keep nothing */
    Buffer *buffer;     /* also appended to, if set */
    Hasher *also;       /* also fed, if set */
    uint64_t max_bytes; /* more is an error */
    Monitor *monitor;   /* can cancel the writing */
    bool is_progress;   /* the monitor counts the bytes */
    bool write_failed;  /* tells a full disk from bad data */
    bool overflowed;    /* and that from too much data */
    uint64_t size, flushed_size;
    Hasher hasher;
} Sink;

Sink sink_to(int fd, Monitor *monitor);
void sink_free(Sink *sink);
bool sink_write(Sink *sink, const void *bytes, size_t size, Error *err);

/* Writes the whole of an open file, whatever its position. */
bool sink_write_file(Sink *sink, int source, Error *err);

/* Both leave the sink ready for other bytes. sink_expect fails unless the bytes were `expected`. */
Blob sink_finish(Sink *sink);
bool sink_expect(Sink *sink, const Blob *expected, Error *err);

/* Hashes an open file, counting its bytes as progress. */
bool blob_of_file(int fd, Monitor *monitor, Blob *out, Error *err);

bool fd_read_exactly(int fd, void *bytes, size_t size, uint64_t offset, Error *err);

/* An unnamed file in memory that holds these bytes. */
bool fd_from_bytes(const void *bytes, size_t size, int *fd, Error *err);
