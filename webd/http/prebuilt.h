/* A finished reply that many requests share: its headers, its ETag and its gzip form.
 * It is immutable and counts references, so any thread may use it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Prebuilt Prebuilt;

typedef struct {
    const char *type;
    const void *bytes; /* copied */
    size_t size;
    const char *cache_control; /* NULL means "no-cache": clients ask again with the ETag */
} PrebuiltDef;

/* Text is compressed when first asked for, but large text at once: build that off event threads. */
Prebuilt *prebuilt_new(const PrebuiltDef *def);
Prebuilt *prebuilt_retain(Prebuilt *prebuilt);
void prebuilt_release(Prebuilt **reference);
size_t prebuilt_size(const Prebuilt *prebuilt);

typedef struct {
    struct MHD_Response *response;
    const char *etag;
} PrebuiltForm;

PrebuiltForm prebuilt_form(Prebuilt *prebuilt, bool gzip_accepted);

/* Adds Content-Type, and the policies that content of that type needs. */
void response_set_type(struct MHD_Response *response, const char *type);
