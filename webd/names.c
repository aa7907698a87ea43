#include "webd/names.h"

#include <string.h>
#include <utf8proc.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "common/text.h"

enum {
    MAX_STACKED_MARKS = 4,
    ZERO_WIDTH_NON_JOINER = 0x200c, /* Persian and Indic spelling needs these two, and emoji */
    ZERO_WIDTH_JOINER = 0x200d,
    BRAILLE_BLANK = 0x2800,
};

static bool is_allowed(utf8proc_int32_t code) {
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CF:
        return code == ZERO_WIDTH_JOINER || code == ZERO_WIDTH_NON_JOINER;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    default:
        return code != BRAILLE_BLANK;
    }
}

static bool is_mark(utf8proc_int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

/* Copies valid UTF-8 with one plain space between words and none around them. */
static bool tidy(const utf8proc_uint8_t *text, Buffer *out, Error *err) {
    int marks = 0;
    bool after_space = false;
    utf8proc_int32_t code;
    for (utf8proc_ssize_t size; *text; text += size) {
        size = utf8proc_iterate(text, -1, &code);
        if (!is_allowed(code))
            return error_set(err, "A name cannot hold the control or invisible character U+%04X.",
                             code);
        marks = is_mark(code) ? marks + 1 : 0;
        if (marks > MAX_STACKED_MARKS)
            return error_set(err, "A letter can carry at most %d accents.", MAX_STACKED_MARKS);
        bool space = utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
        if (!space && after_space && out->size)
            buffer_append_text(out, " ");
        if (!space)
            buffer_append(out, text, size);
        after_space = space;
    }
    return true;
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

bool name_parse(const char *text, Name *out, Error *err) {
    AUTO_FREE utf8proc_uint8_t *composed = utf8proc_NFC((const utf8proc_uint8_t *)text);
    if (!composed)
        return error_set(err, "A name must be UTF-8 text.");
    AUTO(buffer_free) Buffer shown = {0};
    if (!tidy(composed, &shown, err))
        return false;
    if (count_characters(buffer_text(&shown)) > NAME_MAX_CHARACTERS)
        return error_set(err, "A name can have at most %d characters.", NAME_MAX_CHARACTERS);

    /* Folding can drop a joiner from between two spaces, so the result is tidied again. */
    AUTO_FREE utf8proc_uint8_t *folded =
        utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)buffer_text(&shown));
    AUTO(buffer_free) Buffer key = {0};
    if (!folded || !tidy(folded, &key, err) || strspn(buffer_text(&key), ". ") == key.size)
        return error_set(err, "A name needs a visible character other than a dot.");
    text_store(out->text, sizeof out->text, shown.data);
    out->hash = sha256_of(key.data, key.size);
    return true;
}

Account name_look_up(DbConnection *connection, int64_t product, const char *text) {
    Name name;
    Error ignored;
    if (!name_parse(text, &name, &ignored))
        return (Account){0};
    return db_account_named(connection, product, &name);
}
