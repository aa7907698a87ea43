#include "game/sim/components/props.h"

#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"
#include "game/sim/sim.h"

static const Field OFFSPRING_FIELDS[] = {
    FIELD(Offspring, entity, FIELD_REF, "What appears", .required = true, .kind = "entities"),
    FIELD(Offspring, count, FIELD_INT, "How many", 1, 1000, .fallback = {1}),
    FIELD(Offspring, at, FIELD_FLOAT, "In the source's frame", -200, 200),
    FIELD(Offspring, scatter_m, FIELD_FLOAT, "Each is moved this far along its throw", 0, 100),
    FIELD(Offspring, angle_deg, FIELD_FLOAT, "They are thrown up to this far from straight up", 0,
          180, .fallback = {60}),
    FIELD(Offspring, speed_mps, FIELD_RANGE, "Added to the source's velocity", 0, 60),
    {0},
};
static const Schema OFFSPRING_SCHEMA = {"spawn", sizeof(Offspring), OFFSPRING_FIELDS};

#define OUTCOME_FIELDS(Struct)                                                                     \
    FIELD_AS("effect", Struct, outcome.effect, FIELD_REF, "Plays once", .kind = "effects"),        \
        FIELD_AS("spawn", Struct, outcome.spawn, FIELD_LIST, "Entities that appear", 0, 16,        \
                 .item = ITEM_STRUCT(Offspring, OFFSPRING_SCHEMA))

static const Field TRIGGER_TUNING_FIELDS[] = {
    OUTCOME_FIELDS(TriggerTuning),
    FIELD(TriggerTuning, rest_s, FIELD_FLOAT, "Before it can fire again", 0.05, 3600,
          .fallback = {2}),
    {0},
};
const Schema TRIGGER_TUNING = {"trigger", sizeof(TriggerTuning), TRIGGER_TUNING_FIELDS};

static const Field TRIGGER_FIELDS[] = {FIELD(Trigger, ready_tick, FIELD_INT, .max = 2e9), {0}};
const Schema TRIGGER_STATE = {"trigger", sizeof(Trigger), TRIGGER_FIELDS};

static const Field BREAKABLE_TUNING_FIELDS[] = {
    FIELD(BreakableTuning, impulse_ns, FIELD_FLOAT,
          "The blow that breaks it: about its mass times the speed of the car that hits it", 1, 1e6,
          .required = true),
    FIELD(BreakableTuning, fuse_s, FIELD_FLOAT, "From the blow to the break", 0, 60),
    OUTCOME_FIELDS(BreakableTuning),
    {0},
};
const Schema BREAKABLE_TUNING = {"breakable", sizeof(BreakableTuning), BREAKABLE_TUNING_FIELDS};

static const Field BREAKABLE_FIELDS[] = {
    FIELD(Breakable, broken, FIELD_BOOL),
    FIELD(Breakable, fuse_ticks, FIELD_INT, .max = 1e9),
    {0},
};
const Schema BREAKABLE_STATE = {"breakable", sizeof(Breakable), BREAKABLE_FIELDS};

static const Field LIFETIME_TUNING_FIELDS[] = {
    FIELD(LifetimeTuning, seconds, FIELD_FLOAT, "From its spawn", 0.01, 3600, .required = true),
    {0},
};
const Schema LIFETIME_TUNING = {"lifetime", sizeof(LifetimeTuning), LIFETIME_TUNING_FIELDS};

static const Field LIFETIME_FIELDS[] = {FIELD(Lifetime, age_ticks, FIELD_INT, .max = 1e9), {0}};
const Schema LIFETIME_STATE = {"lifetime", sizeof(Lifetime), LIFETIME_FIELDS};

static bool check_outcome(const Outcome *outcome, const char *component, Error *err) {
    for (int i = 0; i < outcome->spawn.count; i++)
        if (!entity_check_placeable(&outcome->spawn.items[i].entity, err))
            return error_wrap(err, "components.%s.spawn[%d]", component, i);
    return true;
}

bool props_check(const EntityType *type, Error *err) {
    const TriggerTuning *trigger = type->tuning[TRIGGER];
    const BreakableTuning *breakable = type->tuning[BREAKABLE];
    return (!trigger || check_outcome(&trigger->outcome, "trigger", err)) &&
           (!breakable || check_outcome(&breakable->outcome, "breakable", err));
}

static void set_off(Sim *sim, Entity source, const Outcome *outcome) {
    Pose pose = ((const Transform *)world_state(sim->world, source, TRANSFORM))->pose;
    const Body *body = world_state(sim->world, source, BODY);
    /* Upright however the source has tumbled, so that smoke rises and a blast lifts. */
    Pose upright = {pose_to_world(pose, body->center),
                    quat_facing(quat_rotate(pose.rotation, VEC3_FORWARD), VEC3_UP)};
    effects_play(&sim->effects, outcome->effect.target, upright, body->velocity_mps, sim->tick);
    for (int i = 0; i < outcome->spawn.count; i++) {
        const Offspring *offspring = &outcome->spawn.items[i];
        for (int n = 0; n < offspring->count; n++) {
            Vec3 direction = random_in_cone(&sim->random, offspring->angle_deg * DEGREES);
            float speed_mps = random_in(&sim->random, offspring->speed_mps);
            Vec3 start =
                vec3_step(pose_to_world(pose, offspring->at), direction, offspring->scatter_m);
            world_spawn(sim->world, &(Spawn){offspring->entity.target,
                                             {start, pose.rotation},
                                             vec3_step(body->velocity_mps, direction, speed_mps)});
        }
    }
}

void breakable_strike(World *world, Entity entity, float impulse_ns) {
    const BreakableTuning *tuning = world_tuning(world, entity, BREAKABLE);
    Breakable *breakable = world_state(world, entity, BREAKABLE);
    if (breakable && !breakable->broken && impulse_ns >= tuning->impulse_ns)
        *breakable = (Breakable){true, (int32_t)(tuning->fuse_s * TICKS_PER_SECOND)};
}

static void touch_trigger(Sim *sim, Entity entity) {
    const TriggerTuning *tuning = world_tuning(sim->world, entity, TRIGGER);
    Trigger *trigger = world_state(sim->world, entity, TRIGGER);
    if (!trigger || sim->tick < trigger->ready_tick)
        return;
    trigger->ready_tick = sim->tick + (int32_t)(tuning->rest_s * TICKS_PER_SECOND);
    set_off(sim, entity, &tuning->outcome);
}

void contact_system(void *game) {
    Sim *sim = game;
    int count;
    const Contact *contacts = physics_contacts(sim->physics, &count);
    for (const Contact *contact = contacts; count--; contact++) {
        for (int side = 0; side < 2; side++) {
            Entity entity = contact_entity(contact, side);
            breakable_strike(sim->world, entity, contact->impulse_ns);
            bool touched_by_a_body = contact->owners[1 - side].generation != 0;
            if (touched_by_a_body)
                touch_trigger(sim, entity);
        }
    }
}

static void burn_fuses(const Rows *rows) {
    const BreakableTuning *tuning = rows->type->tuning[BREAKABLE];
    Breakable *breakables = rows->columns[BREAKABLE];
    for (int i = 0; i < rows->count; i++) {
        if (!breakables[i].broken || breakables[i].fuse_ticks-- > 0)
            continue;
        set_off(rows->game, rows->entities[i], &tuning->outcome);
        world_destroy(rows->world, rows->entities[i]);
    }
}

void breakable_system(void *game) {
    world_visit(((Sim *)game)->world, HAS(BREAKABLE), burn_fuses);
}

void lifetime_system(const Rows *rows) {
    const LifetimeTuning *tuning = rows->type->tuning[LIFETIME];
    Lifetime *lifetimes = rows->columns[LIFETIME];
    int32_t last_tick = (int32_t)(tuning->seconds * TICKS_PER_SECOND);
    for (int i = 0; i < rows->count; i++)
        if (++lifetimes[i].age_ticks >= last_tick)
            world_destroy(rows->world, rows->entities[i]);
}
