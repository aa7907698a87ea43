#include "game/sim/effects.h"

#include "game/sim/components/body.h"
#include "game/sim/components/props.h"
#include "game/sim/components/transform.h"
#include "game/sim/sim.h"

void effects_play(Effects *effects, const Effect *effect, Pose pose, Vec3 velocity_mps, int tick) {
    if (!effect)
        return;
    if (effects->played_count < MAX_EFFECTS_A_TICK)
        effects->played[effects->played_count++] = (PlayedEffect){effect, pose, velocity_mps};
    for (int i = 0; i < effect->impulses.count && effects->blast_count < MAX_WAITING_BLASTS; i++) {
        const ImpulseCue *cue = &effect->impulses.items[i];
        effects->blasts[effects->blast_count++] =
            (Blast){cue, pose.position, tick + (int)(cue->at_s * TICKS_PER_SECOND)};
    }
}

static void strike(World *world, Entity entity, const Blast *blast) {
    const ImpulseCue *cue = blast->cue;
    const Transform *transform = world_state(world, entity, TRANSFORM);
    const Body *body = world_state(world, entity, BODY);
    Vec3 center = pose_to_world(transform->pose, body->center);
    float distance_m = vec3_distance(center, blast->position);
    if (distance_m >= cue->radius_m)
        return;
    float impulse_ns = cue->impulse_ns * (1 - distance_m / cue->radius_m);
    breakable_strike(world, entity, impulse_ns);
    if (body->mass_kg == 0)
        return;
    Vec3 outwards = vec3_unit(vec3_sub(center, blast->position));
    Vec3 direction = vec3_unit(vec3_step(outwards, VEC3_UP, cue->lift));
    impulse_ns = minf(impulse_ns, body->mass_kg * cue->max_speed_mps);
    /* On the near side of the body, so that it tumbles as it goes. */
    body_kick(body->handle, vec3_scale(direction, impulse_ns), vec3_step(center, outwards, -0.15f));
}

static void go_off(World *world, const Blast *blast) {
    const Table *tables = world_tables(world);
    for (int t = 0; t < world_def(world)->types.count; t++)
        for (int row = 0; tables[t].columns[BODY] && row < tables[t].count; row++)
            strike(world, tables[t].entities[row], blast);
}

void blast_system(void *game) {
    Sim *sim = game;
    Effects *effects = &sim->effects;
    int waiting = 0;
    for (int i = 0; i < effects->blast_count; i++) {
        if (effects->blasts[i].tick <= sim->tick)
            go_off(sim->world, &effects->blasts[i]);
        else
            effects->blasts[waiting++] = effects->blasts[i];
    }
    effects->blast_count = waiting;
}
