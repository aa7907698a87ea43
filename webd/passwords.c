#include "webd/passwords.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "common/memory.h"
#include "common/text.h"

/* A stored hash starts with its method, so that a later one can be told apart. */
#define METHOD "scrypt:32768:8:1:"

enum {
    COST = 32768,
    BLOCK_SIZE = 8,
    LANES = 1,
    MAX_MEMORY_BYTES = 64 << 20,
    SALT_BYTES = 16,
    KEY_BYTES = 32,
    SHORTEST = 8,
    LONGEST = 1024,
};

bool password_check_strength(const char *password, Error *err) {
    size_t length = strlen(password);
    if (length < SHORTEST)
        return error_set(err, "A password needs at least %d characters.", SHORTEST);
    if (length > LONGEST)
        return error_set(err, "A password can have at most %d bytes.", LONGEST);
    return true;
}

/* Normalised, because keyboards differ in how they spell an accented letter. */
static bool derive(const char *password, const char *salt_hex, char hash[PASSWORD_HASH_SIZE],
                   Error *err) {
    AUTO_FREE char *normal = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)password);
    const char *text = normal ? normal : password;
    uint8_t key[KEY_BYTES];
    if (!EVP_PBE_scrypt(text, strlen(text), (const uint8_t *)salt_hex, 2 * SALT_BYTES, COST,
                        BLOCK_SIZE, LANES, MAX_MEMORY_BYTES, key, sizeof key))
        return error_set(err, "scrypt failed, probably for lack of memory");
    char key_hex[2 * KEY_BYTES + 1];
    snprintf(hash, PASSWORD_HASH_SIZE, METHOD "%.*s:%s", 2 * SALT_BYTES, salt_hex,
             hex_encode(key, sizeof key, key_hex));
    return true;
}

bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE], Error *err) {
    uint8_t salt[SALT_BYTES];
    char salt_hex[2 * SALT_BYTES + 1];
    random_bytes(salt, sizeof salt);
    return derive(password, hex_encode(salt, sizeof salt, salt_hex), hash, err);
}

bool password_matches(const char *password, const char *hash, bool *matches, Error *err) {
    size_t length = strlen(METHOD) + 2 * SALT_BYTES + 1 + 2 * KEY_BYTES;
    if (!text_starts_with(hash, METHOD) || strlen(hash) != length)
        return error_set(err, "a stored password hash has an unknown form");
    char again[PASSWORD_HASH_SIZE];
    if (!derive(password, hash + strlen(METHOD), again, err))
        return false;
    *matches = CRYPTO_memcmp(again, hash, length) == 0;
    return true;
}
