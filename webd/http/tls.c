#include "webd/http/tls.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/unused.h"
#include "updater/base/stamps.h"
#include "webd/log.h"

enum { LONGEST_CHAIN = 16, MAX_PEM_BYTES = 1 << 20, KEY_ID_BYTES = 64 };

/* Those that were replaced are kept, since a handshake may still be using one. */
typedef struct Identity {
    gnutls_pcert_st chain[LONGEST_CHAIN];
    unsigned chain_length;
    gnutls_privkey_t key;
    struct Identity *older;
} Identity;

static struct {
    pthread_mutex_t lock;
    const char *paths[2]; /* of the certificate and the key */
    Stamp stamps[2];      /* when they were last tried */
    Identity *newest;
} tls = {PTHREAD_MUTEX_INITIALIZER};

static void identity_free(Identity **identity) {
    if (!*identity)
        return;
    for (unsigned i = 0; i < (*identity)->chain_length; i++)
        gnutls_pcert_deinit(&(*identity)->chain[i]);
    gnutls_privkey_deinit((*identity)->key);
    free(STEAL(*identity));
}

static bool read_chain(const char *path, Identity *identity, Error *err) {
    AUTO(buffer_free) Buffer pem = {0};
    if (!file_read(AT_FDCWD, path, MAX_PEM_BYTES, &pem, err))
        return false;
    unsigned length = LONGEST_CHAIN;
    int status = gnutls_pcert_list_import_x509_raw(
        identity->chain, &length, &(gnutls_datum_t){(void *)buffer_text(&pem), pem.size},
        GNUTLS_X509_FMT_PEM, 0);
    if (status < 0)
        return error_set(err, "%s is not a PEM certificate: %s", path, gnutls_strerror(status));
    identity->chain_length = length;
    return true;
}

static bool read_key(const char *path, Identity *identity, Error *err) {
    AUTO(buffer_free) Buffer pem = {0};
    if (!file_read(AT_FDCWD, path, MAX_PEM_BYTES, &pem, err))
        return false;
    int status = gnutls_privkey_init(&identity->key);
    if (status >= 0)
        status = gnutls_privkey_import_x509_raw(
            identity->key, &(gnutls_datum_t){(void *)buffer_text(&pem), pem.size},
            GNUTLS_X509_FMT_PEM, NULL, 0);
    return status >= 0 || error_set(err, "%s is not a PEM key without a passphrase: %s", path,
                                    gnutls_strerror(status));
}

static bool key_fits(const Identity *identity) {
    unsigned char ours[KEY_ID_BYTES] = {0}, certified[KEY_ID_BYTES] = {0};
    gnutls_pubkey_t public_key = NULL;
    bool fits = gnutls_pubkey_init(&public_key) >= 0 &&
                gnutls_pubkey_import_privkey(public_key, identity->key, 0, 0) >= 0 &&
                gnutls_pubkey_get_key_id(public_key, 0, ours, &(size_t){sizeof ours}) >= 0 &&
                gnutls_pubkey_get_key_id(identity->chain[0].pubkey, 0, certified,
                                         &(size_t){sizeof certified}) >= 0 &&
                memcmp(ours, certified, sizeof ours) == 0;
    gnutls_pubkey_deinit(public_key);
    return fits;
}

static bool load(Error *err) {
    AUTO(identity_free) Identity *identity = memory_zeroed(1, sizeof *identity);
    if (!read_chain(tls.paths[0], identity, err) || !read_key(tls.paths[1], identity, err))
        return false;
    if (!key_fits(identity))
        return error_set(err, "%s is not the key of the first certificate in %s", tls.paths[1],
                         tls.paths[0]);
    identity->older = tls.newest;
    tls.newest = STEAL(identity);
    return true;
}

static bool files_have_changed(void) {
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(tls.paths); i++) {
        struct stat status = {0};
        stat(tls.paths[i], &status);
        Stamp stamp = stamp_of(&status);
        changed |= !stamp_equal(&stamp, &tls.stamps[i]);
        tls.stamps[i] = stamp;
    }
    return changed;
}

bool tls_start(const char *certificate_path, const char *key_path, Error *err) {
    tls.paths[0] = certificate_path;
    tls.paths[1] = key_path;
    files_have_changed();
    return load(err);
}

void tls_stop(void) {
    while (tls.newest) {
        Identity *identity = tls.newest;
        tls.newest = identity->older;
        identity_free(&identity);
    }
}

static void renew_if_changed(void) {
    Error err;
    if (!files_have_changed())
        return;
    if (load(&err))
        log_info("using the new certificate in %s", tls.paths[0]);
    else
        log_warning("keeping the old certificate: %s", err.message);
}

int tls_give_certificate(gnutls_session_t session UNUSED, const gnutls_datum_t *issuers UNUSED,
                         int issuer_count UNUSED, const gnutls_pk_algorithm_t *algorithms UNUSED,
                         int algorithm_count UNUSED, gnutls_pcert_st **chain, unsigned *length,
                         gnutls_privkey_t *key) {
    pthread_mutex_lock(&tls.lock);
    renew_if_changed();
    *chain = tls.newest->chain;
    *length = tls.newest->chain_length;
    *key = tls.newest->key;
    pthread_mutex_unlock(&tls.lock);
    return 0;
}
