#include "common/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "common/text.h"

bool encoding_make_utf8(Buffer *text, Error *err) {
    const char *start = buffer_text(text);
    if (!text_starts_with(start, "\xff\xfe") && !text_starts_with(start, "\xfe\xff"))
        return true;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return error_set(err, "it is UTF-16; save it as UTF-8");
    Buffer utf8 = {0};
    size_t unread = text->size, room = 2 * text->size;
    char *from = text->data, *to = buffer_extend(&utf8, room);
    bool converted = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    buffer_truncate(&utf8, utf8.size - room);
    if (!converted) {
        buffer_free(&utf8);
        return error_set(err, "it is damaged UTF-16; save it as UTF-8");
    }
    buffer_free(text);
    *text = utf8;
    return true;
}

size_t encoding_mark_bytes(const char *bytes, size_t size) {
    static const char MARK[] = "\xef\xbb\xbf";
    size_t length = strlen(MARK), skipped = 0;
    while (size - skipped >= length && memcmp(bytes + skipped, MARK, length) == 0)
        skipped += length;
    return skipped;
}
