#include "updater/notgit/secrets.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/memory.h"

enum {
    SEARCHED_BYTES = 16 << 10,
    KEY_HEADER_BYTES = 400,
    MIN_KEY_LINE_LENGTH = 40,
    TOKEN_DIGITS = 64,
};

static bool has_base64_line(const char *bytes, size_t size) {
    size_t run = 0;
    for (size_t i = 0; i < size && run < MIN_KEY_LINE_LENGTH; i++)
        run = isalnum((unsigned char)bytes[i]) || strchr("+/", bytes[i]) ? run + 1 : 0;
    return run == MIN_KEY_LINE_LENGTH;
}

static bool shows_private_key(const char *bytes, size_t size) {
    static const char *const MARKS[] = {"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----",
                                        "Private-Lines:", "AGE-SECRET-KEY-"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        const char *mark = memmem(bytes, size, MARKS[i], strlen(MARKS[i]));
        if (mark && has_base64_line(mark, MIN((size_t)(bytes + size - mark), KEY_HEADER_BYTES)))
            return true;
    }
    return false;
}

/* Only a file that is little else, since a larger one may hold a token on purpose. */
static bool shows_token(const char *text, size_t size) {
    const char *mark = size <= MAX_TOKEN_FILE_BYTES ? strstr(text, "kb_") : NULL;
    return mark && strspn(mark + strlen("kb_"), "0123456789abcdef") == TOKEN_DIGITS;
}

const char *secret_in_file(int fd) {
    char start[SEARCHED_BYTES + 1];
    ssize_t size = pread(fd, start, SEARCHED_BYTES, 0);
    /* Programs that handle keys hold the same words, and so do their manuals. */
    if (size <= 0 || memchr(start, '\0', (size_t)size))
        return NULL;
    start[size] = '\0';
    if (shows_private_key(start, (size_t)size))
        return "a private key";
    return shows_token(start, (size_t)size) ? "a site's token" : NULL;
}
