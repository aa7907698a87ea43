#include "webd/site/template.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "webd/site/format.h"

typedef enum { NODE_TEXT, NODE_VALUE, NODE_EACH, NODE_IF, NODE_UNLESS, NODE_INCLUDE } NodeKind;

typedef struct {
    const char *start;
    size_t size;
} Slice;

/* All templates' nodes lie in one array. A section's body, or an included template, is a range. */
typedef struct {
    size_t first, end;
} Range;

typedef struct {
    NodeKind kind;
    Slice text; /* or the key */
    Formatter *format;
    Range body;
} Node;

typedef struct {
    const char *name;
    Range nodes;
} Template;

struct Templates {
    Node *nodes;
    size_t node_count, node_capacity;
    Template *items;
    size_t count, capacity;
};

typedef struct Scope {
    const json_t *value;
    const struct Scope *outer;
} Scope;

Templates *templates_new(void) {
    return memory_zeroed(1, sizeof(Templates));
}

void templates_free(Templates **templates) {
    if (!*templates)
        return;
    free((*templates)->nodes);
    free((*templates)->items);
    free(STEAL(*templates));
}

static bool slices_equal(Slice a, Slice b) {
    return a.size == b.size && memcmp(a.start, b.start, a.size) == 0;
}

static const Template *find_template(const Templates *templates, Slice name) {
    for (size_t i = 0; i < templates->count; i++)
        if (slices_equal(name, (Slice){templates->items[i].name, strlen(templates->items[i].name)}))
            return &templates->items[i];
    return NULL;
}

static size_t add_node(Templates *templates, Node node) {
    *ARRAY_PUSH(templates->nodes, templates->node_count, templates->node_capacity) = node;
    return templates->node_count - 1;
}

static bool parse_value(Templates *templates, Slice tag, Error *err) {
    AUTO_FREE char *text = text_format("%.*s", (int)tag.size, tag.start);
    const char *bar = strchrnul(text, '|');
    Formatter *format = formatter_named(*bar ? bar + 1 : "text");
    add_node(templates, (Node){NODE_VALUE, {tag.start, bar - text}, format});
    return format || error_set(err, "{{%s}} has an unknown filter", text);
}

static bool parse_until(Templates *templates, const char **cursor, Slice section, Error *err);

static bool parse_tag(Templates *templates, const char **cursor, Slice tag, Error *err) {
    Slice name = {tag.start + 1, tag.size - 1};
    char sigil = tag.start[0];
    if (sigil == '>') {
        const Template *included = find_template(templates, name);
        if (!included)
            return error_set(err, "there is no template %.*s", (int)name.size, name.start);
        add_node(templates, (Node){NODE_INCLUDE, .body = included->nodes});
        return true;
    }
    if (!strchr("#?^", sigil))
        return parse_value(templates, tag, err);
    NodeKind kind = sigil == '#' ? NODE_EACH : sigil == '?' ? NODE_IF : NODE_UNLESS;
    size_t index = add_node(templates, (Node){kind, name});
    bool parsed = parse_until(templates, cursor, name, err);
    templates->nodes[index].body = (Range){index + 1, templates->node_count};
    return parsed;
}

/* Reads up to the end of `section`, or of the source if that is empty. */
static bool parse_until(Templates *templates, const char **cursor, Slice section, Error *err) {
    for (const char *open; (open = strstr(*cursor, "{{"));) {
        add_node(templates, (Node){NODE_TEXT, {*cursor, open - *cursor}});
        const char *close = strstr(open, "}}");
        if (!close || close == open + 2)
            return error_set(err, "a tag is empty or left open");
        Slice tag = {open + 2, close - open - 2};
        *cursor = close + 2;
        if (tag.start[0] == '/')
            return slices_equal(section, (Slice){tag.start + 1, tag.size - 1}) ||
                   error_set(err, "{{%.*s}} closes no such section", (int)tag.size, tag.start);
        if (!parse_tag(templates, cursor, tag, err))
            return false;
    }
    /* Without the file's last line end, so that a template can be included inside an attribute. */
    add_node(templates,
             (Node){NODE_TEXT, {*cursor, strlen(*cursor) - text_ends_with(*cursor, "\n")}});
    return section.size == 0 ||
           error_set(err, "the section %.*s is left open", (int)section.size, section.start);
}

bool templates_add(Templates *templates, const char *name, const char *source, Error *err) {
    size_t first = templates->node_count;
    if (!parse_until(templates, &source, (Slice){""}, err))
        return error_wrap(err, "template %s", name);
    *ARRAY_PUSH(templates->items, templates->count, templates->capacity) =
        (Template){name, {first, templates->node_count}};
    return true;
}

static const json_t *look_up(const Scope *scope, Slice key) {
    if (slices_equal(key, (Slice){".", 1}))
        return scope->value;
    const json_t *value = NULL;
    for (const char *part = key.start, *end = key.start + key.size; part < end;) {
        const char *dot = memchr(part, '.', end - part);
        size_t size = (dot ? dot : end) - part;
        if (part > key.start)
            value = json_object_getn(value, part, size);
        for (; part == key.start && scope && !value; scope = scope->outer)
            value = json_object_getn(scope->value, part, size);
        part += size + 1;
    }
    return value;
}

static bool is_true(const json_t *value) {
    return json_is_true(value) || json_is_object(value) || json_array_size(value) > 0 ||
           json_string_length(value) > 0 || json_number_value(value) != 0;
}

static void append_escaped(Buffer *out, const char *text) {
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && !strchr("&<>\"'", text[plain]))
            plain++;
        buffer_append(out, text, plain);
        text += plain;
        if (!*text)
            break;
        /* XML has no way to write the other control characters. */
        buffer_printf(out, "&#%d;", *text >= ' ' || *text == '\n' || *text == '\t' ? *text : ' ');
        text++;
    }
}

static void render(const Templates *templates, Range range, const Scope *scope, Buffer *out);

static void render_node(const Templates *templates, const Node *node, const Scope *scope,
                        Buffer *out) {
    const json_t *value = node->kind == NODE_INCLUDE ? NULL : look_up(scope, node->text);
    if (node->kind == NODE_VALUE) {
        AUTO(buffer_free) Buffer text = {0};
        if (value && !json_is_null(value))
            node->format(&text, value);
        append_escaped(out, buffer_text(&text));
    } else if (node->kind == NODE_EACH && json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            render(templates, node->body, &(Scope){json_array_get(value, i), scope}, out);
    } else if (node->kind == NODE_EACH && is_true(value)) {
        render(templates, node->body, &(Scope){value, scope}, out);
    } else if (node->kind == NODE_INCLUDE || is_true(value) == (node->kind != NODE_UNLESS)) {
        render(templates, node->body, scope, out);
    }
}

static void render(const Templates *templates, Range range, const Scope *scope, Buffer *out) {
    for (size_t i = range.first; i < range.end;) {
        const Node *node = &templates->nodes[i];
        if (node->kind == NODE_TEXT)
            buffer_append(out, node->text.start, node->text.size);
        else
            render_node(templates, node, scope, out);
        i = node->body.first > i ? node->body.end : i + 1;
    }
}

void templates_render(const Templates *templates, const char *name, const json_t *model,
                      Buffer *out) {
    const Template *template = find_template(templates, (Slice){name, strlen(name)});
    assert(template);
    render(templates, template->nodes, &(Scope){model}, out);
}
