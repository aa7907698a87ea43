#include "common/hash.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These calls fail only with no memory or a broken OpenSSL, and a wrong hash must never go on. */
static void require(bool succeeded, const char *work) {
    if (!succeeded) {
        fprintf(stderr, "OpenSSL could not %s\n", work);
        abort();
    }
}

Hasher hasher_start(HashKind kind) {
    Hasher hasher = {.context = EVP_MD_CTX_new()};
    const EVP_MD *algorithm = kind == HASH_MD5 ? EVP_md5() : EVP_sha256();
    require(hasher.context && EVP_DigestInit_ex(hasher.context, algorithm, NULL), "start a hash");
    return hasher;
}

void hasher_add(Hasher *hasher, const void *bytes, size_t size) {
    require(EVP_DigestUpdate(hasher->context, bytes, size), "hash");
}

void hasher_finish(Hasher *hasher, uint8_t *digest) {
    require(EVP_DigestFinal_ex(hasher->context, digest, NULL) &&
                EVP_DigestInit_ex(hasher->context, NULL, NULL),
            "finish a hash");
}

void hasher_free(Hasher *hasher) {
    EVP_MD_CTX_free(hasher->context);
    hasher->context = NULL;
}

Sha256 sha256_of(const void *bytes, size_t size) {
    Sha256 digest;
    require(EVP_Digest(bytes, size, digest.bytes, NULL, EVP_sha256(), NULL), "hash");
    return digest;
}

bool sha256_equal(const Sha256 *a, const Sha256 *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

char *hex_encode(const void *bytes, size_t size, char *hex) {
    static const char DIGITS[] = "0123456789abcdef";
    const uint8_t *source = bytes;
    for (size_t i = 0; i < size; i++) {
        hex[2 * i] = DIGITS[source[i] >> 4];
        hex[2 * i + 1] = DIGITS[source[i] & 15];
    }
    hex[2 * size] = '\0';
    return hex;
}

bool hex_decode(const char *hex, void *bytes, size_t size) {
    if (strnlen(hex, 2 * size + 1) != 2 * size)
        return false;
    for (size_t i = 0; i < size; i++) {
        int high = OPENSSL_hexchar2int(hex[2 * i]), low = OPENSSL_hexchar2int(hex[2 * i + 1]);
        if (high < 0 || low < 0)
            return false;
        ((uint8_t *)bytes)[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

void random_bytes(void *bytes, size_t size) {
    require(RAND_bytes(bytes, (int)size) == 1, "make random bytes");
}
