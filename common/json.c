#include "common/json.h"

#include <errno.h>
#include <string.h>

#include "common/encoding.h"
#include "common/file.h"

/* Enough for a float's digits, without a double's noise. */
#define NUMBER_FORMAT JSON_REAL_PRECISION(9)

/* Checked ahead of the parser, whose own limit is far deeper than anything we recurse into. */
static bool check_depth(const char *bytes, size_t size, Error *err) {
    int depth = 0, line = 1;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        char c = bytes[i];
        line += c == '\n';
        if (in_string && c == '\\')
            i++;
        else if (c == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth > JSON_MAX_DEPTH)
            return error_set(err, "line %d: nested more than %d deep", line, JSON_MAX_DEPTH);
    }
    return true;
}

static const char *likely_cause(const json_error_t *problem) {
    if (json_error_code(problem) == json_error_invalid_utf8)
        return " (save the file as UTF-8)";
    if (strstr(problem->text, "near '/'") || strstr(problem->text, "near '#'"))
        return " (JSON has no comments)";
    if (strstr(problem->text, "string or '}' expected near '}'") ||
        strstr(problem->text, "unexpected token near ']'"))
        return " (remove the comma before it)";
    if (strstr(problem->text, "near '''") || strstr(problem->text, "near '\u201c'"))
        return " (JSON needs straight double quotes)";
    if (strstr(problem->text, "near '\u00a0'"))
        return " (replace the no-break space with a plain one)";
    return "";
}

bool json_parse(const char *bytes, size_t size, json_t **out, Error *err) {
    size_t marks = encoding_mark_bytes(bytes, size);
    bytes += marks;
    size -= marks;
    if (size == 0)
        return error_set(err, "it is empty, expected JSON");
    if (!check_depth(bytes, size, err))
        return false;
    json_error_t problem;
    *out = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &problem);
    if (!*out)
        return error_set(err, "line %d: %s%s", problem.line, problem.text, likely_cause(&problem));
    return true;
}

bool json_parse_saved(Buffer *text, json_t **out, Error *err) {
    return encoding_make_utf8(text, err) && json_parse(text->data, text->size, out, err);
}

bool json_read_file(int dir, const char *path, size_t max_bytes, json_t **out, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    if (!file_read(dir, path, max_bytes, &text, err))
        return false;
    if (json_parse_saved(&text, out, err))
        return true;
    errno = EINVAL;
    return error_wrap(err, "%s", path);
}

static int append_piece(const char *bytes, size_t size, void *buffer) {
    buffer_append(buffer, bytes, size);
    return 0;
}

bool json_write_file(int dir, const char *path, const json_t *json, mode_t mode, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    if (json_dump_callback(json, append_piece, &text, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) < 0)
        return error_set(err, "writing %s: the value cannot be encoded as JSON", path);
    buffer_append_text(&text, "\n");
    return file_replace(dir, path, text.data, text.size, mode, err);
}

void json_append(Buffer *out, const json_t *json) {
    json_dump_callback(json, append_piece, out, JSON_COMPACT | JSON_ENCODE_ANY | NUMBER_FORMAT);
}

void json_print(const json_t *json) {
    json_dumpf(json, stdout, NUMBER_FORMAT);
    putchar('\n');
}

const char *json_text_at(const json_t *object, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

int64_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
