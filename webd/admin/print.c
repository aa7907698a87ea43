#include "webd/admin/print.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>
#include <utf8proc.h>

#include "common/json.h"
#include "common/text.h"
#include "webd/dates.h"

enum { MAX_COLUMNS = 16 };

static bool is_date(const char *key) {
    return text_ends_with(key, "_ms") && !text_equal(key, "time_ms") &&
           !text_equal(key, "reference_ms");
}

static char *heading_text(const char *key) {
    char *text = text_format("%.*s", (int)strlen(key) - (is_date(key) ? 3 : 0), key);
    for (char *letter = text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return text;
}

static void append_value(Buffer *text, const json_t *value) {
    if (json_is_string(value))
        buffer_append_text(text, json_string_value(value));
    else if (json_is_boolean(value))
        buffer_append_text(text, json_is_true(value) ? "yes" : "no");
    else if (json_is_null(value))
        buffer_append_text(text, "-");
    else if (!json_is_array(value))
        json_append(text, value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        buffer_append_text(text, i ? "," : "");
        append_value(text, json_array_get(value, i));
    }
}

static char *cell_text(const char *key, const json_t *value) {
    if (is_date(key) && json_is_integer(value))
        return text_copy(date_format(json_integer_value(value), "%Y-%m-%d %H:%M").text);
    Buffer text = {0};
    buffer_append_text(&text, "");
    append_value(&text, value);
    text_make_printable(text.data);
    return text.data;
}

static int display_width(const char *text) {
    int width = 0;
    utf8proc_int32_t code;
    for (utf8proc_ssize_t size; *text; text += size) {
        size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (size <= 0)
            break;
        width += utf8proc_charwidth(code);
    }
    return width;
}

/* Widens `widths` to fit the row, or its headings, and prints it if `print` is set. */
static void lay_out_row(json_t *row, bool headings, int *widths, bool print) {
    const char *key;
    json_t *value;
    size_t column = 0, count = MIN(json_object_size(row), MAX_COLUMNS);
    json_object_foreach (row, key, value) {
        AUTO_FREE char *text = headings ? heading_text(key) : cell_text(key, value);
        int width = display_width(text);
        widths[column] = MAX(widths[column], width);
        if (print && column + 1 < count)
            printf("%s%*s", text, widths[column] - width + 2, "");
        else if (print)
            printf("%s\n", text);
        if (++column == count)
            break;
    }
}

static void print_table(const char *name, const json_t *rows) {
    if (json_array_size(rows) == 0) {
        printf("No %s.\n", name);
        return;
    }
    int widths[MAX_COLUMNS] = {0};
    for (int print = 0; print <= 1; print++) {
        lay_out_row(json_array_get(rows, 0), true, widths, print);
        for (size_t i = 0; i < json_array_size(rows); i++)
            lay_out_row(json_array_get(rows, i), false, widths, print);
    }
}

void print_result(json_t *result) {
    const char *secret = json_text_at(result, "token", json_text_at(result, "password", NULL));
    const char *message = json_text_at(result, "message", NULL);
    if (message)
        fprintf(secret ? stderr : stdout, "%s\n", message);
    if (secret)
        printf("%s\n", secret);
    const char *key;
    json_t *value;
    json_object_foreach (result, key, value) {
        if (json_is_array(value))
            print_table(key, value);
    }
}
