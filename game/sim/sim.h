/* What a race and the city have in common: entities, physics and a seeded generator. Each has a Sim
 * as its first member, so a system that serves both takes its `game` as one. */
#pragma once

#include "game/engine/ecs/systems.h"
#include "game/engine/physics/physics.h"
#include "game/engine/random.h"
#include "game/sim/effects.h"
#include "game/sim/units.h"

typedef struct {
    /* Borrowed. */
    const Assets *assets;
    Jobs *jobs;         /* optional; changes only the speed */
    SystemTimes *times; /* optional */
    bool unseen;        /* leaves out decorations and parts in sockets, which change no result */
    float lowest_z;     /* of the ground */

    World *world;
    Physics *physics;
    Random random;
    Effects effects;
    AssetList contact_tables;
    int tick;
} Sim;

/* Set the members down to `lowest_z` first. The Sim must not move afterwards. */
void sim_open(Sim *sim, const Ground *ground, int seed);
void sim_close(Sim *sim);
/* Ends the set-up: from here on, entities and bodies come from fixed pools. */
void sim_seal(Sim *sim);
void sim_step(Sim *sim, const System *systems);

/* Covers the tick, the generator and the physical state of whatever has any of `components`. */
void sim_encode(const Sim *sim, ComponentSet components, Buffer *out);

void physics_system(void *game);

static inline Sim *sim_of(const World *world) {
    return world_def(world)->game;
}

/* {0} for the ground. */
static inline Entity contact_entity(const Contact *contact, int side) {
    return (Entity){contact->owners[side].index, contact->owners[side].generation};
}
