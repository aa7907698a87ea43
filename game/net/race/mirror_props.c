#include "game/net/race/mirror_props.h"

#include "game/sim/components/transform.h"
#include "game/sim/kart/pickup.h"
#include "game/sim/kart/weapon.h"

#define PROP_COMPONENTS                                                                            \
    (HAS(TRANSFORM) | HAS(BODY) | HAS(WEAPON) | HAS(PICKUP) | HAS(HAZARD) | HAS(MOTION) |          \
     HAS(TRIGGER) | HAS(BREAKABLE) | HAS(LIFETIME) | HAS(LOOK) | HAS(ANIMATOR) | HAS(EMITTER) |    \
     HAS(CHILDREN))

static MirroredProp *prop_at(MirroredProps *props, int index) {
    while (props->count <= (size_t)index)
        (void)GROWING_PUSH(*props);
    return &props->items[index];
}

static void adopt(MirroredProp *prop, World *world, Entity entity, int32_t generation) {
    const Transform *transform = world_state(world, entity, TRANSFORM);
    const Body *body = world_state(world, entity, BODY);
    *prop = (MirroredProp){entity, generation,
                           .reckoning.motion.pose = transform ? transform->pose : POSE_IDENTITY};
    if (body && body->mass_kg > 0)
        body_stop(world, entity);
}

void mirrored_props_start(MirroredProps *props, Race *race) {
    for (int index = race->setup.car_count; index < race_laid_props_end(race); index++)
        adopt(prop_at(props, index), race->sim.world, (Entity){index, 1}, 1);
}

/* Any other would expect details that a server does not send. */
static bool is_prop(const EntityType *type) {
    for (int component = 0; type && component < COMPONENT_COUNT; component++)
        if (type->tuning[component] && !(PROP_COMPONENTS & HAS(component)))
            return false;
    return type != NULL;
}

static void replace(MirroredProp *prop, World *world, const PropState *state, int tick) {
    world_destroy(world, prop->entity);
    world_flush(world);
    *prop = (MirroredProp){0};
    if (!is_prop(state->type))
        return;
    Entity entity = world_spawn(world, &(Spawn){state->type, state->motion.pose});
    world_flush(world);
    adopt(prop, world, entity, state->generation);
    prop->reckoning = (Reckoning){tick, state->motion};
}

void mirrored_props_take(MirroredProps *props, const Sim *sim, int index, const Record *record,
                         int tick) {
    World *world = sim->world;
    MirroredProp *prop = prop_at(props, index);
    PropState state = {0};
    carry_prop(&(Carrier){.in = record, .assets = sim->assets}, &state);
    if (!state.type || state.generation != prop->generation)
        replace(prop, world, &state, tick);
    else
        reckoning_take(&prop->reckoning, &state.motion, tick, sim->tick);
    prop->told = true;
    Weapon *weapon = world_state(world, prop->entity, WEAPON);
    Pickup *pickup = world_state(world, prop->entity, PICKUP);
    Hazard *hazard = world_state(world, prop->entity, HAZARD);
    if (weapon)
        weapon->up = state.up;
    if (pickup)
        pickup->ready_tick = state.phase_tick;
    if (hazard)
        *hazard = (Hazard){state.phase, sim->tick - state.phase_tick};
}

/* It may be carried up to a wall or the ground, and no further. */
static Pose reckon(const Reckoning *reckoning, const Sim *sim) {
    const float CLEARANCE_M = 0.15f;
    Pose pose = reckoning_at(reckoning, sim->tick).pose;
    Ray path = {vec3_step(reckoning->motion.pose.position, VEC3_UP, CLEARANCE_M),
                vec3_step(pose.position, VEC3_UP, CLEARANCE_M)};
    if (vec3_distance(path.from, path.to) < CLEARANCE_M)
        return pose;
    physics_cast(sim->physics, &path, 1, GROUP_GROUND);
    if (!path.hit)
        return pose;
    Vec3 beyond_m = vec3_sub(path.to, vec3_lerp(path.from, path.to, path.fraction));
    pose.position =
        vec3_step(pose.position, path.normal, CLEARANCE_M - vec3_dot(beyond_m, path.normal));
    return pose;
}

void mirrored_props_show(MirroredProps *props, const Sim *sim) {
    for (size_t index = 0; index < props->count && !sim->unseen; index++) {
        MirroredProp *prop = &props->items[index];
        Transform *transform = prop->told ? world_state(sim->world, prop->entity, TRANSFORM) : NULL;
        if (!transform)
            continue;
        transform->pose = smoothing_show(&prop->reckoning.smoothing, reckon(&prop->reckoning, sim));
        Hazard *hazard = world_state(sim->world, prop->entity, HAZARD);
        Look *look = world_state(sim->world, prop->entity, LOOK);
        if (!hazard || !look)
            continue;
        const HazardTuning *tuning = world_tuning(sim->world, prop->entity, HAZARD);
        hazard->ticks++;
        look->offset = vec3_scale(tuning->stowed_at, 1 - hazard_extent(hazard, tuning));
    }
    if (!sim->unseen)
        pickups_show(sim);
}
