/* Ed25519 keys and signatures, through OpenSSL. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/error.h"

enum {
    PUBLIC_KEY_BYTES = 32,
    SIGNATURE_BYTES = 64,
    PUBLIC_KEY_TEXT_SIZE = 2 * PUBLIC_KEY_BYTES + 1,
    SIGNATURE_TEXT_SIZE = 2 * SIGNATURE_BYTES + 1,
    FINGERPRINT_TEXT_SIZE = 20,
};

typedef struct {
    uint8_t bytes[PUBLIC_KEY_BYTES];
} PublicKey;

typedef struct {
    uint8_t bytes[SIGNATURE_BYTES];
} Signature;

/* Use as AUTO(secret_key_free) SecretKey key = {0}. */
typedef struct {
    struct evp_pkey_st *pair;
} SecretKey;

SecretKey secret_key_generate(void);
void secret_key_free(SecretKey *key);
PublicKey secret_key_public(const SecretKey *key);

/* Key files are unencrypted PKCS #8 in PEM, as `openssl genpkey` writes, and private to the user.
 */
bool secret_key_load(const char *path, SecretKey *out, Error *err);
bool secret_key_save(const SecretKey *key, const char *path, Error *err);

Signature signature_make(const SecretKey *key, const void *message, size_t size);
bool signature_is_valid(const Signature *signature, const PublicKey *key, const void *message,
                        size_t size);

bool public_key_equal(const PublicKey *a, const PublicKey *b);

/* Hex digits. Parsing ignores the white space that copying and pasting adds around them. */
char *public_key_format(const PublicKey *key, char text[PUBLIC_KEY_TEXT_SIZE]);
bool public_key_parse(const char *text, PublicKey *out, Error *err);

/* The key's first 16 digits in groups of four, for people to compare. */
char *public_key_fingerprint(const PublicKey *key, char text[FINGERPRINT_TEXT_SIZE]);
