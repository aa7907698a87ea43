#include "webd/releases/range.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "common/text.h"

static const char UNIT[] = "bytes=";

/* A number too large to hold is past the end of anything, so it saturates. */
static bool take_number(const char **text, uint64_t *out) {
    const char *start = *text;
    for (*out = 0; isdigit((unsigned char)**text); ++*text)
        *out = *out > (UINT64_MAX - 9) / 10 ? UINT64_MAX : *out * 10 + (uint64_t)(**text - '0');
    return *text != start;
}

Range range_parse(const char *header, uint64_t total_size) {
    Range whole = {200, 0, total_size};
    if (!header || strncasecmp(header, UNIT, strlen(UNIT)) != 0)
        return whole;
    const char *text = header + strlen(UNIT);
    uint64_t first, last;
    bool has_first = take_number(&text, &first);
    if (*text++ != '-')
        return whole;
    bool has_last = take_number(&text, &last);
    if (text[strspn(text, " \t")] || (!has_first && !has_last) ||
        (has_first && has_last && last < first))
        return whole;
    if (!has_first)
        first = total_size - MIN(last, total_size);
    if (first >= total_size)
        return (Range){416};
    last = has_first && has_last ? MIN(last, total_size - 1) : total_size - 1;
    return (Range){206, first, last - first + 1};
}

static void add_content_range(Request *request, Range range, uint64_t total_size) {
    AUTO_FREE char *value =
        range.status == 416 ? text_format("bytes */%" PRIu64, total_size)
                            : text_format("bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, range.offset,
                                          range.offset + range.size - 1, total_size);
    request_add_header(request, "Content-Range", value);
}

Range range_answer(Request *request, const Sha256 *tag, uint64_t total_size,
                   const char *cache_control) {
    char hex[SHA256_HEX_SIZE], etag[SHA256_HEX_SIZE + 2];
    snprintf(etag, sizeof etag, "\"%s\"", hex_encode(tag->bytes, sizeof tag->bytes, hex));
    const char *condition = request_header(request, "If-Range");
    bool may_be_partial = !condition || text_equal(condition, etag);
    Range range = range_parse(may_be_partial ? request_header(request, "Range") : NULL, total_size);
    if (request_has_etag(request, etag))
        range = (Range){304, 0, total_size};
    if (range.status == 206 || range.status == 416)
        add_content_range(request, range, total_size);
    if (range.status == 416) {
        request_refuse(request, 416, "bad_range", "The file has %" PRIu64 " bytes.", total_size);
        return range;
    }
    request_add_header(request, "ETag", etag);
    request_add_header(request, "Accept-Ranges", "bytes");
    request_add_header(request, "Cache-Control", cache_control);
    return range;
}
