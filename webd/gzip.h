/* gzip in memory. Both append to `out`. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

void gzip_compress(const void *bytes, size_t size, Buffer *out);
/* For what we compressed ourselves: it believes the size in the trailer. */
bool gzip_expand(const void *bytes, size_t size, Buffer *out, Error *err);
