#include "game/engine/ecs/codec.h"

#include <assert.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"

enum { MAX_STATE_BYTES = 2048 };

/* Decoded values wait here until all of them have passed. */
typedef struct {
    _Alignas(max_align_t) char states[MAX_COMPONENTS][MAX_STATE_BYTES];
    Selection fields;
} Draft;

static const Field *state_fields(const WorldDef *def, int component) {
    static const Field NO_FIELDS[] = {{0}};
    const Schema *state = def->components[component].state;
    return state ? state->fields : NO_FIELDS;
}

static int find_component(const WorldDef *def, const char *name) {
    for (int c = 0; c < def->component_count; c++)
        if (def->components[c].state && text_equal(def->components[c].name, name))
            return c;
    return -1;
}

static bool select_field(Selection *selection, int component, const Field *field, Error *err) {
    if (selection->count == MAX_SELECTED_FIELDS)
        return error_set(err, "more than %d fields", MAX_SELECTED_FIELDS);
    selection->items[selection->count].component = component;
    selection->items[selection->count++].field = field;
    return true;
}

static bool draft_read(Draft *draft, const WorldDef *def, const Assets *assets, int component,
                       const Field *field, Reader *reader, Error *err) {
    assert(field->offset + field->size <= MAX_STATE_BYTES);
    KeyPath path = {&(KeyPath){.key = def->components[component].name}, field->key};
    void *slot = draft->states[component] + field->offset;
    memset(slot, 0, field->size);
    return field_decode(field, slot, reader, &path, err) &&
           assets_link_field(assets, field, slot, &path, err) &&
           select_field(&draft->fields, component, field, err);
}

static void draft_apply(const Draft *draft, World *world, Entity entity) {
    ComponentSet changed = 0;
    for (int i = 0; i < draft->fields.count; i++) {
        int component = draft->fields.items[i].component;
        const Field *field = draft->fields.items[i].field;
        char *state = world_state(world, entity, component);
        memcpy(state + field->offset, draft->states[component] + field->offset, field->size);
        changed |= HAS(component);
    }
    /* Every hook, since one component's upkeep can depend on another's state. */
    const WorldDef *def = world_def(world);
    for (int c = 0; changed && c < def->component_count; c++)
        if (def->components[c].restored && world_tuning(world, entity, c))
            def->components[c].restored(world, entity);
}

void entity_encode(const World *world, Entity entity, Buffer *out) {
    const WorldDef *def = world_def(world);
    binary_put_u32(out, ENTITY_FORMAT_VERSION);
    binary_put_text(out, world_type_of(world, entity)->asset.name);
    for (int c = 0; c < def->component_count; c++) {
        const char *state = world_state(world, entity, c);
        for (const Field *field = state_fields(def, c); state && field->key; field++) {
            binary_put_text(out, def->components[c].name);
            binary_put_text(out, field->key);
            size_t size_at = out->size;
            binary_put_u32(out, 0);
            field_encode(field, state + field->offset, false, out);
            uint32_t size = (uint32_t)(out->size - size_at - sizeof size);
            memcpy(out->data + size_at, &size, sizeof size);
        }
    }
    binary_put_text(out, "");
}

static bool read_named_fields(Draft *draft, const WorldDef *def, const Assets *assets,
                              const EntityType *type, Reader *reader, Error *err) {
    for (;;) {
        char component_name[NAME_BYTES], key[NAME_BYTES];
        reader_text(reader, component_name, sizeof component_name);
        if (!component_name[0])
            return !reader->overrun || error_set(err, "it is cut short");
        reader_text(reader, key, sizeof key);
        Reader value = reader_take(reader, reader_u32(reader));
        int component = find_component(def, component_name);
        if (component < 0 || !type->tuning[component])
            continue;
        const Field *field = schema_find(def->components[component].state, key);
        if (field && !draft_read(draft, def, assets, component, field, &value, err))
            return false;
    }
}

static const EntityType *read_type(const WorldDef *def, Reader *reader, Error *err) {
    uint32_t version = reader_u32(reader);
    char name[NAME_BYTES];
    reader_text(reader, name, sizeof name);
    if (reader->overrun || version != ENTITY_FORMAT_VERSION) {
        error_format(err, "it is not an entity of format version %d", ENTITY_FORMAT_VERSION);
        return NULL;
    }
    for (int t = 0; t < def->types.count; t++)
        if (text_equal(def->types.items[t]->name, name))
            return (const EntityType *)def->types.items[t];
    error_format(err, "there is no entity type \"%s\"", name);
    return NULL;
}

bool entity_decode(World *world, const Assets *assets, Reader *reader, Entity *entity, Error *err) {
    const EntityType *type = read_type(world_def(world), reader, err);
    if (!type)
        return false;
    Draft draft;
    draft.fields.count = 0;
    if (!read_named_fields(&draft, world_def(world), assets, type, reader, err))
        return error_wrap(err, "decoding a %s", type->asset.name);
    if (!entity->generation) {
        *entity = world_spawn(world, &(Spawn){type, POSE_IDENTITY});
        if (!entity->generation)
            return error_set(err, "the pool of %s is used up", type->asset.name);
        world_flush(world);
    }
    if (world_type_of(world, *entity) != type)
        return error_set(err, "a %s cannot be decoded into this entity", type->asset.name);
    draft_apply(&draft, world, *entity);
    return true;
}

bool selection_make(const WorldDef *def, const char *const *paths, Selection *out, Error *err) {
    out->count = 0;
    for (; *paths; paths++) {
        AUTO_FREE char *name = text_copy(*paths);
        char *key = strchr(name, '.');
        if (key)
            *key++ = '\0';
        int component = find_component(def, name), before = out->count;
        if (component < 0)
            return error_set(err, "no component \"%s\" has state", name);
        for (const Field *field = state_fields(def, component); field->key; field++)
            if ((!key || text_equal(key, field->key)) && !select_field(out, component, field, err))
                return false;
        if (out->count == before)
            return error_set(err, "there is no field \"%s\"", *paths);
    }
    return true;
}

void entity_encode_selected(const World *world, Entity entity, const Selection *selection,
                            Buffer *out) {
    for (int i = 0; i < selection->count; i++) {
        const char *state = world_state(world, entity, selection->items[i].component);
        const Field *field = selection->items[i].field;
        if (state)
            field_encode(field, state + field->offset, false, out);
    }
}

bool entity_decode_selected(World *world, const Assets *assets, Reader *reader, Entity entity,
                            const Selection *selection, Error *err) {
    if (!world_type_of(world, entity))
        return error_set(err, "the entity is gone");
    Draft draft;
    draft.fields.count = 0;
    for (int i = 0; i < selection->count; i++) {
        int component = selection->items[i].component;
        if (world_state(world, entity, component) &&
            !draft_read(&draft, world_def(world), assets, component, selection->items[i].field,
                        reader, err))
            return false;
    }
    draft_apply(&draft, world, entity);
    return true;
}

static void encode_physical_state(const World *world, Entity entity, Buffer *out) {
    const WorldDef *def = world_def(world);
    for (int c = 0; c < def->component_count; c++) {
        const char *state = world_state(world, entity, c);
        for (const Field *field = state_fields(def, c); state && field->key; field++)
            field_encode(field, state + field->offset, true, out);
    }
}

void world_encode_physical(const World *world, ComponentSet components, Buffer *out) {
    const Table *tables = world_tables(world);
    for (int t = 0; t < world_def(world)->types.count; t++)
        for (int row = 0; tables[t].components & components && row < tables[t].count; row++)
            encode_physical_state(world, tables[t].entities[row], out);
}
