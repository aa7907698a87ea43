#include "game/engine/ecs/world.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static const Field ENTITY_ID_FIELDS[] = {
    FIELD(Entity, index, FIELD_INT),
    FIELD(Entity, generation, FIELD_INT),
    {0},
};
const Schema ENTITY_ID_SCHEMA = {"entity id", sizeof(Entity), ENTITY_ID_FIELDS};

enum { NONE = -1 };

typedef struct {
    int32_t generation;
    int32_t next_free;
    int32_t row; /* NONE until the entity is born */
    Table *table;
    bool cancelled; /* destroyed before it was born */
} Slot;

typedef struct {
    Entity entity;
    Spawn spawn;
} Birth;

struct World {
    WorldDef def;
    Table *tables;
    Table **occupied;
    atomic_bool any_doomed;
    void *defaults[MAX_COMPONENTS];
    Slot *slots;
    size_t slot_count, slot_capacity;
    int32_t first_free;
    Birth *births;
    size_t birth_count, birth_capacity;
    bool sealed;
};

static size_t state_size(const World *world, int component) {
    const Schema *state = world->def.components[component].state;
    return state ? state->size : 0;
}

World *world_new(const WorldDef *def) {
    assert(def->component_count <= MAX_COMPONENTS);
    World *world = memory_zeroed(1, sizeof *world);
    *world = (World){*def, memory_zeroed(def->types.count, sizeof(Table)), .first_free = NONE};
    world->occupied = memory_zeroed(def->types.count + 1, sizeof(Table *));
    for (int c = 0; c < def->component_count; c++) {
        if (!def->components[c].state)
            continue;
        world->defaults[c] = memory_zeroed(1, state_size(world, c));
        fields_set_defaults(def->components[c].state, world->defaults[c]);
    }
    for (int t = 0; t < def->types.count; t++) {
        Table *table = &world->tables[t];
        table->type = (const EntityType *)def->types.items[t];
        for (int c = 0; c < def->component_count; c++)
            table->components |= table->type->tuning[c] ? HAS(c) : 0;
    }
    return world;
}

void world_free(World **handle) {
    AUTO_FREE World *world = STEAL(*handle);
    if (!world)
        return;
    for (int t = 0; t < world->def.types.count; t++) {
        for (int c = 0; c < MAX_COMPONENTS; c++)
            free(world->tables[t].columns[c]);
        free(world->tables[t].entities);
        free(world->tables[t].doomed);
    }
    for (int c = 0; c < MAX_COMPONENTS; c++)
        free(world->defaults[c]);
    free(world->tables);
    free(world->occupied);
    free(world->slots);
    free(world->births);
}

const WorldDef *world_def(const World *world) {
    return &world->def;
}

Table *world_tables(const World *world) {
    return world->tables;
}

Table *const *world_occupied_tables(const World *world) {
    return world->occupied;
}

int world_population(const World *world) {
    int population = 0;
    for (int t = 0; t < world->def.types.count; t++)
        population += world->tables[t].count;
    return population;
}

static void resize_table(const World *world, Table *table, int capacity) {
    table->capacity = capacity;
    table->entities = memory_resize(table->entities, capacity, sizeof(Entity));
    table->doomed = memory_resize(table->doomed, capacity, sizeof(bool));
    for (int c = 0; c < world->def.component_count; c++)
        if (table->components & HAS(c) && state_size(world, c))
            table->columns[c] = memory_resize(table->columns[c], capacity, state_size(world, c));
}

void world_reserve(World *world, const EntityType *type, int count) {
    assert(!world->sealed);
    for (int t = 0; t < world->def.types.count; t++)
        if (world->tables[t].type == type)
            world->tables[t].reserved += count;
}

void world_seal(World *world) {
    world_flush(world);
    size_t total = 0;
    for (int t = 0; t < world->def.types.count; t++) {
        Table *table = &world->tables[t];
        resize_table(world, table, table->count + table->type->pool + table->reserved);
        total += table->capacity;
    }
    world->slots = memory_grow(world->slots, &world->slot_capacity, total, sizeof(Slot));
    world->births = memory_grow(world->births, &world->birth_capacity, total, sizeof(Birth));
    world->sealed = true;
}

static Slot *find_slot(const World *world, Entity entity) {
    if (entity.index < 0 || (size_t)entity.index >= world->slot_count)
        return NULL;
    Slot *slot = &world->slots[entity.index];
    return slot->table && slot->generation == entity.generation ? slot : NULL;
}

static Entity take_slot(World *world, Table *table) {
    int32_t index = world->first_free;
    if (index == NONE) {
        index = (int32_t)world->slot_count;
        (void)ARRAY_PUSH(world->slots, world->slot_count, world->slot_capacity);
    } else {
        world->first_free = world->slots[index].next_free;
    }
    Slot *slot = &world->slots[index];
    *slot = (Slot){.generation = slot->generation % INT32_MAX + 1, .row = NONE, .table = table};
    return (Entity){index, slot->generation};
}

static void release_slot(World *world, int32_t index) {
    world->slots[index].table = NULL;
    world->slots[index].next_free = world->first_free;
    world->first_free = index;
}

Entity world_spawn(World *world, const Spawn *spawn) {
    Table *table = &world->tables[spawn->type->asset.index - world->def.types.items[0]->index];
    assert(table->type == spawn->type);
    if (world->sealed && table->count + table->promised == table->capacity)
        return (Entity){0};
    table->promised++;
    Entity entity = take_slot(world, table);
    *ARRAY_PUSH(world->births, world->birth_count, world->birth_capacity) = (Birth){entity, *spawn};
    return entity;
}

void world_destroy(World *world, Entity entity) {
    Slot *slot = find_slot(world, entity);
    if (slot && slot->row == NONE) {
        slot->cancelled = true;
    } else if (slot) {
        slot->table->doomed[slot->row] = true;
        atomic_store_explicit(&slot->table->any_doomed, true, memory_order_relaxed);
        atomic_store_explicit(&world->any_doomed, true, memory_order_relaxed);
    }
}

static void *cell(const World *world, const Table *table, int component, int row) {
    char *column = table->columns[component];
    return column ? column + row * state_size(world, component) : NULL;
}

static void give_birth(World *world, Birth birth) {
    Slot *slot = &world->slots[birth.entity.index];
    Table *table = slot->table;
    table->promised--;
    if (slot->cancelled) {
        release_slot(world, birth.entity.index);
        return;
    }
    if (table->count == table->capacity)
        resize_table(world, table, 2 * table->capacity + 16);
    int row = slot->row = table->count++;
    table->entities[row] = birth.entity;
    table->doomed[row] = false;
    for (int c = 0; c < world->def.component_count; c++)
        if (table->columns[c])
            memcpy(cell(world, table, c, row), world->defaults[c], state_size(world, c));
    for (int c = 0; c < world->def.component_count; c++)
        if (table->components & HAS(c) && world->def.components[c].start)
            world->def.components[c].start(world, birth.entity, &birth.spawn);
}

static void remove_row(World *world, Table *table, int row) {
    Entity entity = table->entities[row];
    for (int c = world->def.component_count - 1; c >= 0; c--)
        if (table->components & HAS(c) && world->def.components[c].stop)
            world->def.components[c].stop(world, entity);
    release_slot(world, entity.index);
    int last = --table->count;
    if (row == last)
        return;
    for (int c = 0; c < world->def.component_count; c++)
        if (table->columns[c])
            memcpy(cell(world, table, c, row), cell(world, table, c, last), state_size(world, c));
    table->entities[row] = table->entities[last];
    table->doomed[row] = table->doomed[last];
    world->slots[table->entities[row].index].row = row;
}

/* In table and row order, whichever thread marked them, so the outcome is always the same. */
static void remove_doomed(World *world) {
    atomic_store_explicit(&world->any_doomed, false, memory_order_relaxed);
    for (int t = 0; t < world->def.types.count; t++) {
        Table *table = &world->tables[t];
        if (!atomic_load_explicit(&table->any_doomed, memory_order_relaxed))
            continue;
        atomic_store_explicit(&table->any_doomed, false, memory_order_relaxed);
        for (int row = table->count - 1; row >= 0; row--)
            if (table->doomed[row])
                remove_row(world, table, row);
    }
}

static void list_occupied(World *world) {
    Table **next = world->occupied;
    for (int t = 0; t < world->def.types.count; t++)
        if (world->tables[t].count > 0)
            *next++ = &world->tables[t];
    *next = NULL;
}

void world_flush(World *world) {
    /* Hooks may ask for more of both, as when a car spawns its wheels. */
    while (atomic_load_explicit(&world->any_doomed, memory_order_relaxed) || world->birth_count) {
        remove_doomed(world);
        for (size_t i = 0; i < world->birth_count; i++)
            give_birth(world, world->births[i]);
        world->birth_count = 0;
        list_occupied(world);
    }
}

const EntityType *world_type_of(const World *world, Entity entity) {
    const Slot *slot = find_slot(world, entity);
    return slot && slot->row != NONE ? slot->table->type : NULL;
}

const void *world_tuning(const World *world, Entity entity, int component) {
    const EntityType *type = world_type_of(world, entity);
    return type ? type->tuning[component] : NULL;
}

void *world_state(const World *world, Entity entity, int component) {
    const Slot *slot = find_slot(world, entity);
    return slot && slot->row != NONE ? cell(world, slot->table, component, slot->row) : NULL;
}
