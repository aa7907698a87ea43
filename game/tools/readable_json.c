#include "game/tools/readable_json.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2 };

static char *one_line(const json_t *json) {
    return json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
}

static void new_line(Buffer *out, int depth) {
    buffer_printf(out, "\n%*s", depth * INDENT, "");
}

static size_t column_of(const Buffer *out) {
    const char *line_end = memrchr(buffer_text(out), '\n', out->size);
    return line_end ? (size_t)(out->data + out->size - line_end - 1) : out->size;
}

static void append_value(Buffer *out, const json_t *json, int depth);

/* Objects get a line each. Numbers and vectors fill the line, or a mesh would be endless. */
static void append_list(Buffer *out, const json_t *list, int depth) {
    buffer_append_text(out, "[");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        AUTO_FREE char *text = json_is_object(item) ? NULL : one_line(item);
        if (i == 0 || !text || column_of(out) + strlen(text) + 2 > LINE_WIDTH)
            new_line(out, depth + 1);
        else
            buffer_append_text(out, " ");
        append_value(out, item, depth + 1);
        buffer_append_text(out, i + 1 < json_array_size(list) ? "," : "");
    }
    new_line(out, depth);
    buffer_append_text(out, "]");
}

static void append_object(Buffer *out, const json_t *object, int depth) {
    const char *key, *separator = "{";
    const json_t *member;
    json_object_foreach ((json_t *)object, key, member) {
        AUTO_JSON json_t *name = json_string(key);
        buffer_append_text(out, separator);
        new_line(out, depth + 1);
        json_append(out, name);
        buffer_append_text(out, ": ");
        append_value(out, member, depth + 1);
        separator = ",";
    }
    new_line(out, depth);
    buffer_append_text(out, "}");
}

static void append_value(Buffer *out, const json_t *json, int depth) {
    AUTO_FREE char *text = one_line(json);
    bool fits = depth > 0 && column_of(out) + strlen(text) < LINE_WIDTH;
    if (!fits && json_array_size(json))
        append_list(out, json, depth);
    else if (!fits && json_object_size(json))
        append_object(out, json, depth);
    else
        buffer_append_text(out, text);
}

void json_append_readable(Buffer *out, const json_t *json) {
    append_value(out, json, 0);
    buffer_append_text(out, "\n");
}
