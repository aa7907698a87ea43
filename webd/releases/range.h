/* Conditional and partial requests for a run of bytes: ETag, Range and If-Range. */
#pragma once

#include "common/hash.h"
#include "webd/http/request.h"

typedef struct {
    unsigned status; /* 200, 206, 304 or 416 */
    uint64_t offset, size;
} Range;

/* One range of bytes. A header that is malformed or asks for several is ignored, as HTTP allows. */
Range range_parse(const char *header, uint64_t total_size);

/* Decides what to send and adds the headers for it. A 416 is also set as the reply. */
Range range_answer(Request *request, const Sha256 *tag, uint64_t total_size,
                   const char *cache_control);
