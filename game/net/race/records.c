#include "game/net/race/records.h"

#include <stdlib.h>

#include "game/net/wire/packets.h"
#include "game/sim/components/transform.h"
#include "game/sim/kart/pickup.h"
#include "game/sim/kart/weapon.h"

#define FASTEST_MPS 300.0f
#define FASTEST_RADPS 100.0f

CarParts car_parts(Race *race, int number) {
    const World *world = race->sim.world;
    Entity entity = race->cars[number];
    return (CarParts){race,
                      entity,
                      &((Transform *)world_state(world, entity, TRANSFORM))->pose,
                      world_state(world, entity, BODY),
                      world_state(world, entity, VEHICLE),
                      world_state(world, entity, RACER),
                      world_state(world, entity, CONTROLS),
                      world_state(world, entity, KART)};
}

static void carry_ticks(Carrier *carrier, int32_t *ticks) {
    carry_int(carrier, ticks, 0, MAX_TICK);
}

static void carry_share(Carrier *carrier, float *share, float steps) {
    carry_float(carrier, share, steps, 0, 1);
}

void carry_body(Carrier *carrier, BodyMotion *motion, float fineness) {
    carry_pose(carrier, &motion->pose, 64 * fineness);
    carry_vec3(carrier, &motion->velocity_mps, 32 * fineness, FASTEST_MPS);
    carry_vec3(carrier, &motion->spin_radps, 32 * fineness, FASTEST_RADPS);
}

static void carry_kart_gear(Carrier *carrier, Kart *kart) {
    const void *wheels = kart_part(kart, SLOT_WHEELS), *item = kart->item.target;
    carry_asset(carrier, &wheels, &KART_PART_KIND);
    carry_asset(carrier, &item, &POWER_KIND);
    if (wheels && wheels != kart_part(kart, SLOT_WHEELS) &&
        ((const KartPart *)wheels)->slot == SLOT_WHEELS)
        kart_fit_part(kart, wheels);
    if (item != kart->item.target)
        kart->item = item ? ref_to(item) : (Ref){0};
    carry_int(carrier, &kart->item_uses, 0, 99);
    carry_ticks(carrier, &kart->opening_ticks);
}

static void carry_kart_looks(Carrier *carrier, Kart *kart, float fineness) {
    carry_float(carrier, &kart->steer, 16 * fineness, -1, 1);
    carry_float(carrier, &kart->speed_mps, 4 * fineness, -FASTEST_MPS, FASTEST_MPS);
    carry_share(carrier, &kart->ability_charge, 32 * fineness * fineness);
    carry_share(carrier, &kart->slipstream, 8 * fineness * fineness);
    carry_float(carrier, &kart->drift_charge_s, 8 * fineness * fineness, 0, 100);
    carry_int(carrier, &kart->drift, -1, 1);
    carry_int(carrier, &kart->drift_level, 0, DRIFT_LEVELS);
    carry_ticks(carrier, &kart->boost_ticks);
    carry_ticks(carrier, &kart->air_ticks);
    carry_vec3(carrier, &kart->up, 32 * fineness, 1);
    carry_int(carrier, &kart->trick, 0, TRICK_SPIN_RIGHT);
    carry_share(carrier, &kart->trick_share, 64 * fineness);
    carry_float(carrier, &kart->landing_mps, 2, 0, FASTEST_MPS);
    carry_int(carrier, &kart->stun, 0, STUN_SINK);
    carry_ticks(carrier, &kart->stun_ticks);
    carry_ticks(carrier, &kart->stun_length_ticks);
    carry_ticks(carrier, &kart->immune_ticks);
    for (Charm charm = 0; charm < CHARM_COUNT; charm++)
        carry_ticks(carrier, &kart->charm_ticks[charm]);
    carry_kart_gear(carrier, kart);
    for (KartEvent event = 0; event < KART_EVENT_COUNT; event++)
        if (event != KART_WAS_WARNED)
            carry_ticks(carrier, &kart->event_ticks[event]);
}

void carry_engine(Carrier *carrier, Vehicle *vehicle, int top_gear, float fineness) {
    Drivetrain *engine = &vehicle->drivetrain;
    carry_float(carrier, &engine->rpm, fineness / 64, 0, 30000);
    carry_share(carrier, &engine->throttle, 4 * fineness * fineness);
    carry_share(carrier, &engine->brake, 4 * fineness * fineness);
    carry_share(carrier, &engine->nitro, 32 * fineness * fineness);
    carry_bool(carrier, &engine->nitro_burning);
    carry_int(carrier, &engine->gear, GEAR_NEUTRAL, top_gear);
    carry_int(carrier, &engine->shift_ticks, 0, TICKS_PER_SECOND);
    carry_ticks(carrier, &vehicle->air_ticks);
}

static void carry_looks(Carrier *carrier, const CarParts *car, float fineness) {
    carry_engine(carrier, car->vehicle, car->kart ? 1 : vehicle_car(car->vehicle)->gears.count,
                 fineness);
    carry_ticks(carrier, &car->racer->held_ticks);
    carry_ticks(carrier, &car->racer->respawns);
    carry_bool(carrier, &car->racer->ghostly);
    if (car->kart)
        carry_kart_looks(carrier, car->kart, fineness);
}

void carry_motion(Carrier *carrier, const CarParts *car, BodyMotion *motion) {
    carry_body(carrier, motion, 1);
    carry_looks(carrier, car, 1);
    for (int i = 0; i < vehicle_car(car->vehicle)->wheels.count; i++) {
        carry_float(carrier, &car->vehicle->wheels[i].steer_rad, 32, -2, 2);
        carry_share(carrier, &car->vehicle->wheels[i].skid, 4);
    }
}

static void carry_road_place(Carrier *carrier, Racer *racer, const Course *course) {
    carry_int(carrier, &racer->route, 0, course_route_count(course) - 1);
    carry_int(carrier, &racer->route_station, 0, course_route(course, racer->route)->count - 1);
    if (carrier->in)
        racer->station = racer_station_on(racer, course, 0);
}

void carry_status(Carrier *carrier, const CarParts *car) {
    enum { MOST_MS = 1 << 29 };
    Racer *racer = car->racer;
    carry_road_place(carrier, racer, car->race->course);
    carry_int(carrier, &racer->position, 1, car->race->setup.car_count);
    carry_int(carrier, &racer->gap_leader_ms, -MOST_MS, MOST_MS);
    carry_int(carrier, &racer->gap_ahead_ms, -MOST_MS, MOST_MS);
    carry_int(carrier, &racer->laps_behind, -MAX_LAPS, MAX_LAPS);
    carry_int(carrier, &racer->gates_passed, 0, car->race->gate_count);
    carry_int(carrier, &racer->gate_ms, 0, MOST_MS);
    carry_int(carrier, &racer->split_delta_ms, -MOST_MS, MOST_MS);
    carry_bool(carrier, &racer->has_split_delta);
    carry_int(carrier, &racer->lap_start_ms, 0, MOST_MS);
    carry_int(carrier, &racer->last_lap_ms, 0, MOST_MS);
    carry_int(carrier, &racer->best_lap_ms, 0, MOST_MS);
    carry_int(carrier, &racer->best_lap, 0, MAX_LAPS);
    carry_bool(carrier, &racer->finished);
    carry_bool(carrier, &racer->wrong_way);
    carry_bool(carrier, &racer->missed_gate);
    if (!car->kart)
        carry_damage(carrier, &car->vehicle->damage);
}

void carry_damage(Carrier *carrier, Damage *damage) {
    carry_share(carrier, &damage->health, 4096);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++)
        carry_share(carrier, &damage->dents[panel], 64);
    for (FlapName flap = 0; flap < FLAP_COUNT; flap++)
        carry_int(carrier, &damage->flaps[flap].state, 0, FLAP_TORN_OFF);
}

static void carry_threat(Carrier *carrier, Threat *threat) {
    carry_int(carrier, &threat->kind, 0, THREAT_HOMING);
    carry_vec3(carrier, &threat->position, 8, 1e5f);
    carry_vec3(carrier, &threat->velocity_mps, 4, FASTEST_MPS);
    carry_float(carrier, &threat->radius_m, 8, 0, 100);
    carry_float(carrier, &threat->in_s, 64, 0, 100);
    carry_bool(carrier, &threat->low);
}

static void carry_kart_workings(Carrier *carrier, Kart *kart) {
    int32_t *timers[] = {&kart->rise_ticks,   &kart->cling_ticks,   &kart->wall_ticks,
                         &kart->revved_ticks, &kart->slither_ticks, &kart->tricks_done};
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        carry_ticks(carrier, timers[i]);
    carry_int(carrier, &kart->buttons, 0, UINT8_MAX);
    carry_bool(carrier, &kart->hopped);
    carry_float(carrier, &kart->height_m, 128, 0, 100);
    carry_float(carrier, &kart->boost_mps, 256, 0, 100);
    carry_float(carrier, &kart->traction.speed, 256, 0, 4);
    carry_int(carrier, &kart->wall_turn, -1, 1);
    carry_vec3(carrier, &kart->along_wall, 1024, 1);
    carry_threat(carrier, &kart->threat);
}

void carry_car_workings(Carrier *carrier, Vehicle *vehicle) {
    Drivetrain *engine = &vehicle->drivetrain;
    carry_float(carrier, &vehicle->steer, 8192, -1, 1);
    carry_share(carrier, &vehicle->drift, 1024);
    carry_float(carrier, &vehicle->scrape_ns, 1, 0, 1e6f);
    carry_share(carrier, &engine->load, 1024);
    carry_int(carrier, &engine->limiter_ticks, 0, TICKS_PER_SECOND);
    carry_int(carrier, &engine->buttons, 0, UINT8_MAX);
    carry_bool(carrier, &engine->held);
    for (int i = 0; i < vehicle_car(vehicle)->wheels.count; i++) {
        carry_float(carrier, &vehicle->wheels[i].spring_m, 8192, -2, 2);
        carry_float(carrier, &vehicle->wheels[i].slip_mps, 256, -1000, 1000);
    }
}

void carry_cockpit(Carrier *carrier, const CarParts *car, BodyMotion *motion, int32_t *knock_tick) {
    carry_body(carrier, motion, COCKPIT_FINENESS);
    carry_int(carrier, &car->controls->steer, -INPUT_FULL_STEER, INPUT_FULL_STEER);
    carry_int(carrier, &car->controls->throttle, 0, INPUT_FULL_PEDAL);
    carry_int(carrier, &car->controls->brake, 0, INPUT_FULL_PEDAL);
    carry_int(carrier, &car->controls->buttons, 0, UINT8_MAX);
    carry_ticks(carrier, knock_tick);
    carry_looks(carrier, car, COCKPIT_FINENESS);
    if (car->kart)
        carry_kart_workings(carrier, car->kart);
    else
        carry_car_workings(carrier, car->vehicle);
}

PropState prop_state_of(const Sim *sim, const Table *table, int row) {
    Entity entity = table->entities[row];
    const Transform *transform = world_state(sim->world, entity, TRANSFORM);
    const Body *body = world_state(sim->world, entity, BODY);
    const Weapon *weapon = world_state(sim->world, entity, WEAPON);
    const Pickup *pickup = world_state(sim->world, entity, PICKUP);
    const Hazard *hazard = world_state(sim->world, entity, HAZARD);
    Vec3 moved_m = vec3_sub(transform->pose.position, transform->previous.position);
    PropState prop = {table->type,
                      entity.generation,
                      {transform->pose, vec3_scale(moved_m, TICKS_PER_SECOND),
                       body ? body->spin_radps : (Vec3){0}},
                      .up = weapon ? weapon->up : (Vec3){0},
                      .phase_tick = pickup ? pickup->ready_tick : 0};
    if (hazard && hazard->phase != HAZARD_READY) {
        prop.phase = hazard->phase;
        prop.phase_tick = sim->tick - hazard->ticks;
    }
    return prop;
}

void carry_prop(Carrier *carrier, PropState *prop) {
    const void *type = prop->type;
    carry_body(carrier, &prop->motion, 0.5f);
    carry_vec3(carrier, &prop->up, 16, 1);
    carry_asset(carrier, &type, &ENTITY_KIND);
    prop->type = type;
    carry_int(carrier, &prop->generation, 1, INT32_MAX);
    carry_int(carrier, &prop->phase, 0, HAZARD_RESTING);
    carry_ticks(carrier, &prop->phase_tick);
}

int race_laid_props_end(const Race *race) {
    const Track *track = race->course->track;
    int end = race->setup.car_count;
    for (int i = 0; i < track->props.count; i++)
        end += track->props.items[i].count;
    return end < MAX_PROPS ? end : MAX_PROPS;
}

void carry_effect(Carrier *carrier, TimedEffect *effect) {
    EffectSource *source = &effect->source;
    const void *seen = source->effect, *heard = source->sound;
    carry_ticks(carrier, &effect->tick);
    carry_pose(carrier, &source->pose, 4);
    carry_vec3(carrier, &source->velocity_mps, 1, FASTEST_MPS);
    carry_share(carrier, &source->strength, 8);
    carry_asset(carrier, &seen, &EFFECT_KIND);
    carry_asset(carrier, &heard, &SOUND_KIND);
    source->effect = seen;
    source->sound = heard;
}

EffectSource timed_effect_at(const TimedEffect *effect, int tick) {
    EffectSource source = effect->source;
    float late_s = clampf((float)(tick - effect->tick) * TICK_S, 0, 0.4f);
    source.pose.position = vec3_step(source.pose.position, source.velocity_mps, late_s);
    return source;
}

void recent_effects_add(RecentEffects *recent, const TimedEffect *effect) {
    recent->items[recent->count++ % EFFECT_SLOTS] = *effect;
}

static bool has_alike(const RecentEffects *recent, const TimedEffect *effect, int ticks,
                      float reach_m) {
    for (unsigned i = 0; i < recent->count && i < EFFECT_SLOTS; i++) {
        const TimedEffect *had = &recent->items[i];
        if (had->source.effect == effect->source.effect &&
            had->source.sound == effect->source.sound && abs(had->tick - effect->tick) <= ticks &&
            vec3_distance(had->source.pose.position, effect->source.pose.position) <= reach_m)
            return true;
    }
    return false;
}

void recent_effects_note(RecentEffects *recent, const TimedEffect *effect) {
    const int ECHO_TICKS = 10;
    const float ECHO_M = 1.5f;
    if (!has_alike(recent, effect, ECHO_TICKS, ECHO_M))
        recent_effects_add(recent, effect);
}

void recent_effects_publish(RecentEffects *recent, unsigned *published, Ledger *ledger,
                            int first_slot) {
    while (*published != recent->count) {
        int index = (int)((*published)++ % EFFECT_SLOTS);
        Record record = {0};
        carry_effect(&(Carrier){&record}, &recent->items[index]);
        ledger_put(ledger, first_slot + index, &record);
    }
}

bool recent_effects_foresaw(const RecentEffects *foreseen, const TimedEffect *effect) {
    const int WITHIN_TICKS = 24;
    const float WITHIN_M = 4;
    return has_alike(foreseen, effect, WITHIN_TICKS, WITHIN_M);
}

bool vehicle_was_knocked(const Sim *sim, Entity car) {
    const Transform *transform = world_state(sim->world, car, TRANSFORM);
    Vec3 up = transform ? quat_rotate(transform->pose.rotation, VEC3_UP) : VEC3_UP;
    int count;
    for (const Contact *contact = physics_contacts(sim->physics, &count); count--; contact++) {
        for (int side = 0; side < 2 && !contact->sensor; side++) {
            bool floor = contact->owners[1 - side].generation == 0 &&
                         fabsf(vec3_dot(contact->normal, up)) > 0.7f;
            if (!floor && entity_equal(car, contact_entity(contact, side)))
                return true;
        }
    }
    return false;
}
