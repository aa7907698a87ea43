#include "common/token_file.h"

#include <string.h>

#include "common/encoding.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"

enum { MAX_FILE_BYTES = 4096 };
static const char SPACE[] = " \t\r\n";

static const char *first_word(const char *text) {
    text += strspn(text, SPACE);
    text += encoding_mark_bytes(text, strlen(text));
    return text + strspn(text, SPACE);
}

char *token_in_text(const char *text) {
    const char *word = first_word(text);
    return text_format("%.*s", (int)strcspn(word, SPACE), word);
}

bool token_read_file(const char *path, char **token, bool *has_more, Error *err) {
    AUTO(buffer_free) Buffer bytes = {0};
    if (!file_read(AT_FDCWD, path, MAX_FILE_BYTES, &bytes, err))
        return false;
    if (!encoding_make_utf8(&bytes, err))
        return error_wrap(err, "%s", path);
    const char *word = first_word(buffer_text(&bytes));
    *token = token_in_text(word);
    *has_more = *first_word(word + strlen(*token));
    return true;
}
