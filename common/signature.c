#include "common/signature.h"

#include <openssl/evp.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/hash.h"
#include "common/memory.h"

enum { MAX_KEY_FILE_BYTES = 16 << 10 };

/* These calls fail only with no memory or a broken OpenSSL. */
static void require(bool succeeded) {
    if (!succeeded) {
        fputs("OpenSSL could not work with an Ed25519 key\n", stderr);
        abort();
    }
}

SecretKey secret_key_generate(void) {
    SecretKey key = {EVP_PKEY_Q_keygen(NULL, NULL, "ED25519")};
    require(key.pair);
    return key;
}

void secret_key_free(SecretKey *key) {
    EVP_PKEY_free(key->pair);
    key->pair = NULL;
}

PublicKey secret_key_public(const SecretKey *key) {
    PublicKey public;
    size_t size = sizeof public.bytes;
    require(EVP_PKEY_get_raw_public_key(key->pair, public.bytes, &size));
    return public;
}

bool secret_key_load(const char *path, SecretKey *out, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    if (!file_read(AT_FDCWD, path, MAX_KEY_FILE_BYTES, &text, err))
        return false;
    BIO *source = BIO_new_mem_buf(buffer_text(&text), (int)text.size);
    /* An empty passphrase, so that an encrypted key fails instead of prompting. */
    out->pair = PEM_read_bio_PrivateKey(source, NULL, NULL, "");
    BIO_free(source);
    OPENSSL_cleanse(text.data, text.size);
    if (out->pair && EVP_PKEY_get_id(out->pair) == EVP_PKEY_ED25519)
        return true;
    secret_key_free(out);
    return error_set(err, "%s is not an unencrypted Ed25519 private key in PEM form", path);
}

bool secret_key_save(const SecretKey *key, const char *path, Error *err) {
    BIO *memory = BIO_new(BIO_s_secmem());
    require(memory && PEM_write_bio_PrivateKey(memory, key->pair, NULL, NULL, 0, NULL, NULL));
    char *text = NULL;
    long size = BIO_get_mem_data(memory, &text);
    bool saved = file_replace(AT_FDCWD, path, text, (size_t)size, 0600, err);
    BIO_free(memory);
    return saved;
}

Signature signature_make(const SecretKey *key, const void *message, size_t size) {
    Signature signature = {0};
    size_t length = sizeof signature.bytes;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    require(context && EVP_DigestSignInit(context, NULL, NULL, NULL, key->pair) == 1 &&
            EVP_DigestSign(context, signature.bytes, &length, message, size) == 1);
    EVP_MD_CTX_free(context);
    return signature;
}

bool signature_is_valid(const Signature *signature, const PublicKey *key, const void *message,
                        size_t size) {
    EVP_PKEY *public =
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, key->bytes, sizeof key->bytes);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool valid = public && context &&
                 EVP_DigestVerifyInit(context, NULL, NULL, NULL, public) == 1 &&
                 EVP_DigestVerify(context, signature->bytes, SIGNATURE_BYTES, message, size) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(public);
    return valid;
}

bool public_key_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

char *public_key_format(const PublicKey *key, char text[PUBLIC_KEY_TEXT_SIZE]) {
    return hex_encode(key->bytes, sizeof key->bytes, text);
}

bool public_key_parse(const char *text, PublicKey *out, Error *err) {
    static const char SPACE[] = " \t\r\n";
    text += strspn(text, SPACE);
    size_t length = strcspn(text, SPACE);
    AUTO_FREE char *digits = strndup(text, length);
    bool alone = text[length + strspn(text + length, SPACE)] == '\0';
    if (!digits || !alone || !hex_decode(digits, out->bytes, sizeof out->bytes))
        return error_set(err, "a public key is 64 hex digits, as 'notgit key' prints them");
    return true;
}

char *public_key_fingerprint(const PublicKey *key, char text[FINGERPRINT_TEXT_SIZE]) {
    char hex[PUBLIC_KEY_TEXT_SIZE];
    public_key_format(key, hex);
    snprintf(text, FINGERPRINT_TEXT_SIZE, "%.4s %.4s %.4s %.4s", hex, hex + 4, hex + 8, hex + 12);
    return text;
}
