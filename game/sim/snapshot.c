#include "game/sim/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "game/sim/components/body.h"
#include "game/sim/components/bodywork.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/kart/assembly.h"
#include "game/sim/kart/kart.h"
#include "game/sim/kart/signs.h"
#include "game/sim/town/prop_stream.h"

#define OUTLINE_RADIUS_M 45.0f
#define SHADOW_REACH_M 12.0f
#define FULL_SPEED_MPS 60.0f
#define KART_FULL_SPRAY_MPS 16.0f

/* Uses, for effect_key. */
enum {
    KEY_EMITTER,
    KEY_CONTACT,
    KEY_WHEEL_SKID,
    KEY_WHEEL_ROLL = KEY_WHEEL_SKID + MAX_WHEELS,
    KEY_SIGNS = KEY_WHEEL_ROLL + MAX_WHEELS,
};

void snapshot_free(Snapshot *snapshot) {
    free(snapshot->drawables.items);
    free(snapshot->running.items);
    free(snapshot->started.items);
    free(snapshot->outline.items);
    free(snapshot->live_chunks.items);
    *snapshot = (Snapshot){0};
}

void snapshot_begin(Snapshot *snapshot) {
    snapshot->started.count = 0;
    for (int number = 0; number < MAX_CARS; number++)
        snapshot->cars[number].jolt_mps = 0;
}

static const ContactRule *rule_for(const Sim *sim, const void *first, const void *second) {
    return contact_rule_for(sim->contact_tables, first, second);
}

/* The effect points away from whichever of the two is the ground, and moves with the other. */
static EffectSource source_at(const Sim *sim, const Contact *contact) {
    int mover = contact->owners[0].generation ? 0 : 1;
    const Body *body = world_state(sim->world, contact_entity(contact, mover), BODY);
    return (EffectSource){
        .key = effect_key(contact_entity(contact, mover), KEY_CONTACT),
        .pose = {contact->point,
                 quat_between(VEC3_UP, vec3_scale(contact->normal, mover ? -1 : 1))},
        .velocity_mps = body ? body->velocity_mps : (Vec3){0},
        .pitch = 1,
    };
}

static void note_jolts(Snapshot *snapshot, const Sim *sim, Featured cars, const Contact *contact) {
    for (int side = 0; side < 2 && !contact->sensor; side++)
        for (int number = 0; number < cars.count; number++) {
            if (!entity_equal(cars.items[number], contact_entity(contact, side)))
                continue;
            const Vehicle *vehicle = world_state(sim->world, cars.items[number], VEHICLE);
            float *jolt_mps = &snapshot->cars[number].jolt_mps;
            *jolt_mps = maxf(*jolt_mps, contact->impulse_ns / vehicle_car(vehicle)->mass_kg);
        }
}

void snapshot_note_events(Snapshot *snapshot, const Sim *sim, Featured cars) {
    for (int i = 0; i < sim->effects.played_count; i++) {
        const PlayedEffect *played = &sim->effects.played[i];
        *GROWING_PUSH(snapshot->started) = (EffectSource){
            0, played->effect, NULL, played->pose, played->velocity_mps, .strength = 1, .pitch = 1};
    }
    int count;
    const Contact *contacts = physics_contacts(sim->physics, &count);
    for (const Contact *contact = contacts; count--; contact++) {
        note_jolts(snapshot, sim, cars, contact);
        const ContactRule *rule = rule_for(sim, contact->materials[0], contact->materials[1]);
        if (!rule || contact->sensor || contact->impulse_ns < rule->impulse_ns.min)
            continue;
        EffectSource *source = GROWING_PUSH(snapshot->started);
        *source = source_at(sim, contact);
        source->effect = rule->impact.target;
        source->sound = rule->sound.target;
        source->strength = clampf(contact->impulse_ns / maxf(rule->impulse_ns.max, 1), 0.25f, 1);
    }
}

void snapshot_keep_running(Snapshot *snapshot, EffectSource source) {
    source.running = true;
    if (source.effect && source.strength > 0.01f)
        *GROWING_PUSH(snapshot->running) = source;
}

static void add_scrapes(Snapshot *snapshot, const Sim *sim) {
    int count;
    const Contact *contacts = physics_contacts(sim->physics, &count);
    for (const Contact *contact = contacts; count--; contact++) {
        const ContactRule *rule = rule_for(sim, contact->materials[0], contact->materials[1]);
        if (!rule || contact->sensor)
            continue;
        EffectSource source = source_at(sim, contact);
        source.effect = rule->slide.target;
        source.strength = rampf(2, 20, contact->slide_mps);
        snapshot_keep_running(snapshot, source);
    }
}

static void add_tyres(Snapshot *snapshot, const Sim *sim, Entity entity) {
    const Vehicle *vehicle = world_state(sim->world, entity, VEHICLE);
    const Body *body = world_state(sim->world, entity, BODY);
    const Car *car = vehicle_car(vehicle);
    const Kart *kart = world_state(sim->world, entity, KART);
    const void *tyre =
        (kart ? kart_part(kart, SLOT_WHEELS)->tyre.target : NULL) ?: car->tyre.target;
    for (int i = 0; i < car->wheels.count; i++) {
        const WheelState *wheel = &vehicle->wheels[i];
        /* A kart is so short that its rear wheels' spray serves for all four. */
        bool shown = wheel->surface && !(kart && car->wheels.items[i].front);
        const ContactRule *rule = shown ? rule_for(sim, tyre, wheel->surface) : NULL;
        if (!rule)
            continue;
        Pose pose = {wheel->point, quat_facing(body->velocity_mps, wheel->normal)};
        float rolling = rampf(1, kart ? KART_FULL_SPRAY_MPS : FULL_SPEED_MPS / 2,
                              vec3_length(body->velocity_mps));
        snapshot_keep_running(snapshot, (EffectSource){effect_key(entity, KEY_WHEEL_SKID + i),
                                                       rule->slide.target, NULL, pose,
                                                       body->velocity_mps, wheel->skid, 1});
        snapshot_keep_running(
            snapshot, (EffectSource){effect_key(entity, KEY_WHEEL_ROLL + i), rule->roll.target,
                                     NULL, pose, body->velocity_mps, rolling, 0.5f + rolling});
    }
}

static void add_emitter(Snapshot *snapshot, const World *world, Entity entity, Pose pose) {
    const EmitterTuning *tuning = world_tuning(world, entity, EMITTER);
    Entity root = attachment_root(world, entity);
    const Body *body = world_state(world, root, BODY);
    const Vehicle *vehicle = world_state(world, root, VEHICLE);
    Drivetrain engine = vehicle ? vehicle->drivetrain : (Drivetrain){0};
    EffectSource source = {
        effect_key(entity, KEY_EMITTER),       tuning->effect.target, NULL,      pose,
        body ? body->velocity_mps : (Vec3){0}, .strength = 1,         .pitch = 1};
    if (tuning->signal == SIGNAL_THROTTLE)
        source.strength = engine.throttle;
    if (tuning->signal == SIGNAL_NITRO)
        source.strength = engine.nitro_burning;
    if (tuning->signal == SIGNAL_DAMAGE)
        source.strength = vehicle ? damage_smoke(&vehicle->damage) : 0;
    if (tuning->signal == SIGNAL_SPEED)
        source.strength = rampf(0, FULL_SPEED_MPS, vec3_length(source.velocity_mps));
    if (tuning->signal == SIGNAL_ENGINE) {
        source.strength = engine.shift_ticks ? 0.5f : lerpf(0.55f, 1, engine.throttle);
        source.pitch = engine.rpm / ENGINE_SOUND_RPM;
        source.load = engine.shift_ticks ? 0 : engine.throttle;
        source.sound = vehicle ? vehicle_car(vehicle)->sound.target : NULL;
    }
    snapshot_keep_running(snapshot, source);
}

Drawable drawable_of(const Look *look, Pose previous, Pose pose) {
    Drawable drawable = {look->model.target,
                         previous,
                         pose,
                         look->offset,
                         look->scale,
                         look->main,
                         look->secondary,
                         .showing = look->showing};
    memcpy(drawable.joints_rad, look->joints_rad, sizeof look->joints_rad);
    memcpy(drawable.morphs, look->morphs, sizeof look->morphs);
    return drawable;
}

void drawable_find_ground(Drawable *drawable, const Sim *sim, Entity entity) {
    if (drawable->model->shadow == 0)
        return;
    Vec3 up = signs_up(sim->world, entity);
    Vec3 position = ((const Transform *)world_state(sim->world, entity, TRANSFORM))->pose.position;
    Ray ray = {vec3_step(position, up, 0.6f), vec3_step(position, up, -SHADOW_REACH_M)};
    physics_cast(sim->physics, &ray, 1, GROUP_GROUND);
    drawable->ground = vec3_lerp(ray.from, ray.to, ray.fraction);
    drawable->ground_normal = ray.normal;
}

static void add_drawable(Snapshot *snapshot, const Sim *sim, Entity entity, const Look *look,
                         const Transform *transform) {
    const Vehicle *vehicle = world_state(sim->world, attachment_root(sim->world, entity), VEHICLE);
    Drawable *drawable = GROWING_PUSH(snapshot->drawables);
    *drawable = drawable_of(look, transform->previous, transform->pose);
    drawable->brake_light = vehicle ? rampf(0.05f, 0.3f, vehicle->drivetrain.brake) : 0;
    drawable_find_ground(drawable, sim, entity);
}

/* A panel that was torn off is its car's model again, with all else removed. */
static void add_debris(Snapshot *snapshot, const Bodywork *bodywork) {
    Drawable car = snapshot->drawables.items[snapshot->drawables.count - 1];
    for (int flap = 0; flap < FLAP_COUNT; flap++) {
        const Debris *debris = &bodywork->debris[flap];
        if (debris->ticks_left == 0)
            continue;
        Vec3 scale = vec3_scale(car.scale, debris_size(debris));
        Drawable *panel = GROWING_PUSH(snapshot->drawables);
        *panel = (Drawable){.model = car.model,
                            .previous = debris->previous,
                            .pose = debris->pose,
                            .offset = vec3_scale(vec3_mul(debris->center, scale), -1),
                            .scale = scale,
                            .main = car.main,
                            .secondary = car.secondary,
                            .showing = {~bodywork->flap_parts[flap], bodywork->flap_parts[flap]}};
        memcpy(panel->morphs, car.morphs, sizeof car.morphs);
    }
}

static void add_entities(Snapshot *snapshot, const Sim *sim, const Table *table) {
    const Transform *transforms = table->columns[TRANSFORM];
    const Look *looks = table->columns[LOOK];
    for (int row = 0; row < table->count; row++) {
        if (looks)
            add_drawable(snapshot, sim, table->entities[row], &looks[row], &transforms[row]);
        if (table->components & HAS(KART))
            kart_add_drawables(snapshot, sim, table->entities[row]);
        if (table->components & HAS(BODYWORK))
            add_debris(snapshot, world_state(sim->world, table->entities[row], BODYWORK));
        if (table->components & HAS(EMITTER))
            add_emitter(snapshot, sim->world, table->entities[row], transforms[row].pose);
    }
    signs_add(snapshot, sim, table, KEY_SIGNS);
}

static float worst_skid(const Vehicle *vehicle) {
    float skid = 0;
    for (int i = 0; i < vehicle_car(vehicle)->wheels.count; i++)
        skid = maxf(skid, vehicle->wheels[i].surface ? vehicle->wheels[i].skid : 0);
    return skid;
}

static CarStatus status_of(const Sim *sim, Entity entity, float jolt_mps) {
    static const Kart NO_KART;
    const Racer *racer = world_state(sim->world, entity, RACER);
    const Transform *transform = world_state(sim->world, entity, TRANSFORM);
    const Vehicle *vehicle = world_state(sim->world, entity, VEHICLE);
    const Body *body = world_state(sim->world, entity, BODY);
    const Look *look = world_state(sim->world, entity, LOOK);
    const Kart *kart = world_state(sim->world, entity, KART);
    Vec3 center = vehicle->physics.center_of_mass;
    return (CarStatus){
        .car = vehicle_car(vehicle),
        .previous = transform->previous,
        .pose = transform->pose,
        .velocity_mps = body->velocity_mps,
        .ground_offset = {center.x, center.y, vehicle->physics.ground_z},
        .size_m = vehicle->physics.hull_size_m,
        .color = look ? look->main : vehicle_car(vehicle)->colors.main,
        .racer = racer ? *racer : (Racer){0},
        .gear = vehicle->drivetrain.gear,
        .rpm = vehicle->drivetrain.rpm,
        .nitro = vehicle->drivetrain.nitro,
        .nitro_burning = vehicle->drivetrain.nitro_burning,
        .airborne = vehicle->air_ticks > 0,
        .skid = worst_skid(vehicle),
        .jolt_mps = jolt_mps,
        .damage = vehicle->damage,
        .kart_tuning = kart ? world_tuning(sim->world, entity, KART) : NULL,
        .kart = kart ? *kart : NO_KART,
    };
}

static void add_edge(void *context, Vec3 from, Vec3 to, uint32_t group) {
    Snapshot *snapshot = context;
    *GROWING_PUSH(snapshot->outline) = (OutlineEdge){from, to, group};
}

void snapshot_take_world(Snapshot *snapshot, const Sim *sim, Featured cars) {
    snapshot->tick = sim->tick;
    snapshot->car_count = cars.count;
    snapshot->entity_count = world_population(sim->world);
    snapshot->drawables.count = snapshot->running.count = snapshot->outline.count = 0;
    for (int number = 0; number < cars.count; number++) {
        snapshot->cars[number] =
            status_of(sim, cars.items[number], snapshot->cars[number].jolt_mps);
        add_tyres(snapshot, sim, cars.items[number]);
    }
    for (Table *const *table = world_occupied_tables(sim->world); *table; table++)
        add_entities(snapshot, sim, *table);
    add_scrapes(snapshot, sim);
}

void snapshot_note_tick(Snapshot *snapshot, const Race *race) {
    snapshot_note_events(snapshot, &race->sim, (Featured){race->cars, race->setup.car_count});
}

void snapshot_note_live_chunks(Snapshot *snapshot, const PropStream *props) {
    Indices chunks = prop_stream_chunks(props);
    snapshot->live_chunks.count = 0;
    for (int i = 0; i < chunks.count; i++)
        *GROWING_PUSH(snapshot->live_chunks) = chunks.items[i];
}

void snapshot_take(Snapshot *snapshot, const Race *race, bool with_outline) {
    snapshot->time_ms = race_time_ms(race);
    snapshot_take_world(snapshot, &race->sim, (Featured){race->cars, race->setup.car_count});
    if (race->props)
        snapshot_note_live_chunks(snapshot, race->props);
    if (with_outline)
        physics_outline(race->sim.physics, race_car_pose(race, 0).position, OUTLINE_RADIUS_M,
                        add_edge, snapshot);
}
