#include "game/sim/sim.h"

#include "game/engine/defs/material.h"
#include "game/engine/ecs/codec.h"
#include "game/sim/components/components.h"

void sim_open(Sim *sim, const Ground *ground, int seed) {
    sim->contact_tables = assets_of_kind(sim->assets, &CONTACT_TABLE_KIND);
    sim->random = (Random){(uint64_t)seed};
    sim->physics = physics_new(ground, (Vec3){0, 0, -GRAVITY_MPS2});
    sim->world = world_new(
        &(WorldDef){COMPONENTS, COMPONENT_COUNT, assets_of_kind(sim->assets, &ENTITY_KIND), sim});
}

void sim_close(Sim *sim) {
    world_free(&sim->world);
    physics_free(&sim->physics);
}

void sim_seal(Sim *sim) {
    world_seal(sim->world);
    const Table *tables = world_tables(sim->world);
    int spare_bodies = 0;
    for (int t = 0; t < world_def(sim->world)->types.count; t++)
        if (tables[t].components & HAS(BODY))
            spare_bodies += tables[t].capacity - tables[t].count;
    physics_reserve(sim->physics, spare_bodies);
}

void sim_step(Sim *sim, const System *systems) {
    sim->effects.played_count = 0;
    systems_run(systems, sim->world, sim->jobs, sim->times);
    sim->tick++;
}

void sim_encode(const Sim *sim, ComponentSet components, Buffer *out) {
    binary_put_u32(out, (uint32_t)sim->tick);
    buffer_append(out, &sim->random, sizeof sim->random);
    world_encode_physical(sim->world, components, out);
}

void physics_system(void *game) {
    physics_step(((Sim *)game)->physics, TICK_S);
}
