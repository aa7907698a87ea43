#include "game/view/ui/editing.h"

#include <string.h>
#include <utf8proc.h>

/* Bytes that are not UTF-8 come one at a time, as -1. */
static size_t read_code_point(const char *text, utf8proc_int32_t *code_point) {
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code_point);
    return length > 0 ? (size_t)length : 1;
}

size_t letter_end(const char *text, size_t at) {
    utf8proc_int32_t last = -1, next, state = 0;
    for (bool first = true; text[at]; first = false, last = next) {
        size_t length = read_code_point(text + at, &next);
        if (!first &&
            (last < 0 || next < 0 || utf8proc_grapheme_break_stateful(last, next, &state)))
            break;
        at += length;
    }
    return at;
}

static size_t letter_start(const char *text, size_t end) {
    size_t start = 0;
    for (size_t at = 0; at < end; at = letter_end(text, at))
        start = at;
    return start;
}

static char *cleaned(const char *typed) {
    AUTO(buffer_free) Buffer kept = {0};
    while (*typed) {
        utf8proc_int32_t code_point;
        size_t length = read_code_point(typed, &code_point);
        if (code_point >= 0 && utf8proc_category(code_point) != UTF8PROC_CATEGORY_CC)
            buffer_append(&kept, typed, length);
        typed += length;
    }
    return (char *)utf8proc_NFC((const utf8proc_uint8_t *)buffer_text(&kept));
}

static LineOutcome replace(Line *line, size_t from, size_t to, const char *with) {
    size_t length = strlen(line->text), added = strlen(with);
    if (line->all_selected) {
        from = 0;
        to = length;
    }
    if (length - (to - from) + added >= line->capacity)
        return LINE_FULL;
    memmove(line->text + from + added, line->text + to, length - to + 1);
    memmove(line->text + from, with, added);
    /* Nothing of a password lingers behind the end. */
    size_t end = strlen(line->text);
    memset(line->text + end, 0, line->capacity - end);
    line->caret = from + added;
    line->all_selected = false;
    return from < to || added ? LINE_CHANGED : LINE_UNCHANGED;
}

LineOutcome line_edit(Line *line, UiAction action, const char *typed) {
    size_t before = letter_start(line->text, line->caret);
    size_t after = letter_end(line->text, line->caret);
    if (action == UI_TYPE) {
        AUTO_FREE char *clean = cleaned(typed);
        return clean && *clean ? replace(line, line->caret, line->caret, clean) : LINE_UNCHANGED;
    }
    if (action == UI_ERASE_BEHIND)
        return replace(line, before, line->caret, "");
    if (action == UI_ERASE_AHEAD)
        return replace(line, line->caret, after, "");
    if (action == UI_LEFT || action == UI_TO_START)
        line->caret = action == UI_LEFT && !line->all_selected ? before : 0;
    if (action == UI_RIGHT || action == UI_TO_END || action == UI_SELECT_ALL)
        line->caret = action == UI_RIGHT ? after : strlen(line->text);
    if (action != UI_SPACE)
        line->all_selected = action == UI_SELECT_ALL;
    return LINE_UNCHANGED;
}
