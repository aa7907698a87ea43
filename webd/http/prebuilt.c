#include "webd/http/prebuilt.h"

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/hash.h"
#include "common/memory.h"
#include "common/text.h"
#include "webd/gzip.h"

enum { SMALLEST_TO_COMPRESS = 512, LARGEST_TO_COMPRESS_LATE = 64 << 10, ETAG_HASH_BYTES = 10 };

static const char CONTENT_POLICY[] =
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

struct Prebuilt {
    atomic_int references;
    char type[80], cache_control[80], etag[32], gzip_etag[32];
    const void *bytes; /* owned by `plain` */
    size_t size;
    bool compressible;
    struct MHD_Response *plain, *_Atomic gzip;
};

void response_set_type(struct MHD_Response *response, const char *type) {
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (text_starts_with(type, "text/html") || text_starts_with(type, "image/svg")) {
        MHD_add_response_header(response, "Content-Security-Policy", CONTENT_POLICY);
        MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    }
}

/* Takes over `bytes`. */
static struct MHD_Response *make_response(const Prebuilt *prebuilt, void *bytes, size_t size,
                                          const char *etag) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE);
    response_set_type(response, prebuilt->type);
    MHD_add_response_header(response, "Cache-Control", prebuilt->cache_control);
    MHD_add_response_header(response, "ETag", etag);
    if (prebuilt->compressible)
        MHD_add_response_header(response, "Vary", "Accept-Encoding");
    return response;
}

static void add_gzip_form(Prebuilt *prebuilt) {
    Buffer packed = {0};
    gzip_compress(prebuilt->bytes, prebuilt->size, &packed);
    struct MHD_Response *none = NULL;
    struct MHD_Response *response = make_response(
        prebuilt, memory_resize(packed.data, packed.size, 1), packed.size, prebuilt->gzip_etag);
    MHD_add_response_header(response, "Content-Encoding", "gzip");
    if (!atomic_compare_exchange_strong(&prebuilt->gzip, &none, response))
        MHD_destroy_response(response); /* another thread was first */
}

static bool is_text(const char *type) {
    return text_starts_with(type, "text/") || strstr(type, "json") || strstr(type, "xml") ||
           text_equal(type, "font/otf");
}

Prebuilt *prebuilt_new(const PrebuiltDef *def) {
    Prebuilt *prebuilt = memory_zeroed(1, sizeof *prebuilt);
    void *bytes = def->size ? memory_copy(def->bytes, def->size) : memory_zeroed(1, 1);
    prebuilt->references = 1;
    prebuilt->bytes = bytes;
    prebuilt->size = def->size;
    prebuilt->compressible = def->size >= SMALLEST_TO_COMPRESS && is_text(def->type);
    text_store(prebuilt->type, sizeof prebuilt->type, def->type);
    text_store(prebuilt->cache_control, sizeof prebuilt->cache_control,
               def->cache_control ? def->cache_control : "no-cache");

    Sha256 hash = sha256_of(bytes, def->size);
    char hex[2 * ETAG_HASH_BYTES + 1];
    hex_encode(hash.bytes, ETAG_HASH_BYTES, hex);
    snprintf(prebuilt->etag, sizeof prebuilt->etag, "\"%s\"", hex);
    snprintf(prebuilt->gzip_etag, sizeof prebuilt->gzip_etag, "\"%s-gzip\"", hex);

    prebuilt->plain = make_response(prebuilt, bytes, def->size, prebuilt->etag);
    if (prebuilt->compressible && def->size > LARGEST_TO_COMPRESS_LATE)
        add_gzip_form(prebuilt);
    return prebuilt;
}

Prebuilt *prebuilt_retain(Prebuilt *prebuilt) {
    prebuilt->references++;
    return prebuilt;
}

void prebuilt_release(Prebuilt **reference) {
    Prebuilt *prebuilt = STEAL(*reference);
    if (!prebuilt || --prebuilt->references > 0)
        return;
    MHD_destroy_response(prebuilt->plain);
    if (prebuilt->gzip)
        MHD_destroy_response(prebuilt->gzip);
    free(prebuilt);
}

size_t prebuilt_size(const Prebuilt *prebuilt) {
    return prebuilt->size;
}

PrebuiltForm prebuilt_form(Prebuilt *prebuilt, bool gzip_accepted) {
    if (!gzip_accepted || !prebuilt->compressible)
        return (PrebuiltForm){prebuilt->plain, prebuilt->etag};
    if (!prebuilt->gzip)
        add_gzip_form(prebuilt);
    return (PrebuiltForm){prebuilt->gzip, prebuilt->gzip_etag};
}
