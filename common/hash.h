/* SHA-256, md5, hex and random bytes, through OpenSSL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SHA256_BYTES = 32,
    MD5_BYTES = 16,
    SHA256_HEX_SIZE = 2 * SHA256_BYTES + 1,
    MD5_HEX_SIZE = 2 * MD5_BYTES + 1,
};

typedef struct {
    uint8_t bytes[SHA256_BYTES];
} Sha256;

typedef enum { HASH_SHA256, HASH_MD5 } HashKind;

/* A running hash. Use as AUTO(hasher_free) Hasher hasher = hasher_start(HASH_SHA256). */
typedef struct {
    struct evp_md_ctx_st *context;
} Hasher;

Hasher hasher_start(HashKind kind);
void hasher_add(Hasher *hasher, const void *bytes, size_t size);
/* Writes the digest and starts again. */
void hasher_finish(Hasher *hasher, uint8_t *digest);
void hasher_free(Hasher *hasher);

Sha256 sha256_of(const void *bytes, size_t size);
bool sha256_equal(const Sha256 *a, const Sha256 *b);

/* Writes 2 * size lower-case digits and a NUL, and returns `hex`. */
char *hex_encode(const void *bytes, size_t size, char *hex);
/* Accepts exactly 2 * size digits of either case. */
bool hex_decode(const char *hex, void *bytes, size_t size);

/* Fit for keys and tokens. */
void random_bytes(void *bytes, size_t size);
