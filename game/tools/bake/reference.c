#include "game/tools/bake/reference.h"

#include <ctype.h>
#include <stdlib.h>

#include "common/fields/json.h"

typedef GROWING(const Schema *) SchemaQueue;

static bool has_keys(const Schema *schema) {
    return schema && schema->fields[0].key;
}

static void link_to(const Schema *schema, SchemaQueue *queue, Buffer *page) {
    buffer_printf(page, "[%s](#", schema->name);
    for (const char *letter = schema->name; *letter; letter++)
        buffer_append(page, *letter == ' ' ? "-" : letter, 1);
    buffer_append_text(page, ")");
    for (size_t i = 0; i < queue->count; i++)
        if (queue->items[i] == schema)
            return;
    *GROWING_PUSH(*queue) = schema;
}

static void write_type(const Field *field, SchemaQueue *queue, Buffer *page) {
    if (has_keys(field->schema))
        link_to(field->schema, queue, page);
    else if (field->schema)
        buffer_append_text(page, "`{}`");
    else
        field_describe(field, page);
    if (field->item) {
        buffer_append_text(page, ", each ");
        write_type(field->item, queue, page);
    }
}

static void write_default(const Field *field, Buffer *page) {
    if (field->required) {
        buffer_append_text(page, "required");
        return;
    }
    AUTO_FREE void *slot = memory_zeroed(1, field->size);
    field_set_default(field, slot);
    AUTO_JSON json_t *json = field_is_leaf(field) ? field_to_json(field, slot, false) : NULL;
    if (json && !(json_is_string(json) && json_string_length(json) == 0)) {
        buffer_append_text(page, "`");
        json_append(page, json);
        buffer_append_text(page, "`");
    }
}

static void write_table(const Schema *schema, SchemaQueue *queue, Buffer *page) {
    bool started = false;
    for (const Field *field = schema->fields; field->key; field++) {
        if (field->type == FIELD_BYTES)
            continue;
        if (!started)
            buffer_append_text(
                page, "\n| Key | Meaning | Value | Default |\n| --- | --- | --- | --- |\n");
        started = true;
        buffer_printf(page, "| `%s`%s | %s | ", field->key, field->cosmetic ? " \u25cb" : "",
                      field->about);
        write_type(field, queue, page);
        buffer_append_text(page, " | ");
        write_default(field, page);
        buffer_append_text(page, " |\n");
    }
}

static void write_heading(const char *level, const Schema *schema, Buffer *page) {
    buffer_printf(page, "\n%s %c%s\n", level, toupper(schema->name[0]), schema->name + 1);
}

void reference_write(Catalog catalog, Buffer *page) {
    buffer_append_text(
        page,
        "# Data reference\n\n"
        "Made from the field tables by `kerbside-bake reference -o docs/reference/data.md`.\n"
        "[Content files](content.md) explains the folders, `extends` and `use`.\n\n"
        "In cars, tracks and what they refer to, a key marked \u25cb is cosmetic: changing it "
        "leaves rules ids,\nreplays and records as they are.\n");
    SchemaQueue queue = {0};
    for (; *catalog; catalog++) {
        const Schema *schema = (*catalog)->schema;
        if (!schema)
            continue;
        write_heading("##", schema, page);
        buffer_printf(page, "\nIn `%s/`. %s\n", (*catalog)->folder, schema->about);
        size_t next = queue.count;
        write_table(schema, &queue, page);
        for (; next < queue.count; next++) {
            write_heading("###", queue.items[next], page);
            write_table(queue.items[next], &queue, page);
        }
    }
    free(queue.items);
}
