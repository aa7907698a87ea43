/* Entities and their components. Each entity type has one table, with a column for each of its
 * components. Once the world is sealed the tables are fixed pools, and nothing allocates. */
#pragma once

#include <stdatomic.h>

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { MAX_COMPONENTS = 36 };

typedef uint64_t ComponentSet;
#define HAS(component) ((ComponentSet)1 << (component))

/* An id outlives its entity safely: the generation no longer matches. {0} is no entity. */
typedef struct {
    int32_t index, generation;
} Entity;

/* A named list of components, each with tuning that all entities of the type share. */
typedef struct {
    Asset asset;
    int32_t pool;
    const void *tuning[MAX_COMPONENTS]; /* NULL for a component that the type lacks */
} EntityType;

/* What tells one entity from the others of its type at birth. */
typedef struct {
    const EntityType *type;
    Pose pose;
    Vec3 velocity_mps;
    Entity parent;
    /* These two are for the game's start hooks. */
    const void *details;
    int variant;
    bool at_rest; /* its body sleeps until it is touched */
} Spawn;

typedef struct World World;

typedef struct {
    const char *name;
    const Schema *state; /* NULL if the tuning is all there is */
    /* Hooks run between systems, in the order of the components, and may spawn and destroy. */
    void (*start)(World *world, Entity entity, const Spawn *spawn);
    void (*stop)(World *world, Entity entity);
    void (*restored)(World *world, Entity entity); /* after decoding changed the state */
} Component;

typedef struct {
    const EntityType *type;
    ComponentSet components;
    int count, capacity;
    int promised; /* rows owed to spawns that are waiting */
    int reserved; /* room on top of the type's `pool` */
    Entity *entities;
    void *columns[MAX_COMPONENTS];
    bool *doomed;
    atomic_bool any_doomed;
} Table;

typedef struct {
    const Component *components;
    int component_count;
    AssetList types; /* of EntityType; their order is the order in which systems see entities */
    void *game;
} WorldDef;

World *world_new(const WorldDef *def);
void world_free(World **handle);
const WorldDef *world_def(const World *world);
Table *world_tables(const World *world); /* one for each of def.types */
/* Those that hold any entity, in the same order, ending with NULL. Good until the next flush. */
Table *const *world_occupied_tables(const World *world);
int world_population(const World *world);

/* Before sealing: room for this many more of a type that only some worlds have any use for. */
void world_reserve(World *world, const EntityType *type, int count);
/* Ends the set-up. Each table keeps room for its present entities and its type's `pool` more. */
void world_seal(World *world);

/* Both wait for world_flush, so columns never move under a system. The id is good at once, but has
 * no components until then; it is {0} if the pool is used up. Only systems that run alone may
 * spawn. One that runs in parallel may destroy the entities of its own rows. */
Entity world_spawn(World *world, const Spawn *spawn);
void world_destroy(World *world, Entity entity);
void world_flush(World *world);

/* All three give NULL if the entity is gone, not yet born, or lacks the component. */
const EntityType *world_type_of(const World *world, Entity entity);
const void *world_tuning(const World *world, Entity entity, int component);
void *world_state(const World *world, Entity entity, int component);

static inline bool entity_equal(Entity a, Entity b) {
    return a.index == b.index && a.generation == b.generation;
}

extern const Schema ENTITY_ID_SCHEMA;
