#include "game/net/race/race_mirror.h"

#include <stdlib.h>

#include "game/net/client/looks.h"
#include "game/net/race/mirror_props.h"
#include "game/net/race/own_car.h"
#include "game/net/race/puppet.h"
#include "game/sim/components/transform.h"
#include "game/sim/kart/systems.h"

enum { STREETS_EVERY_TICKS = 2 };

#define LEAP_M 4.0f

struct RaceMirror {
    RaceMirrorDef def;
    Race *race;
    Reckoning puppets[MAX_CARS];
    MirroredProps props;
    Displaced displaced;
    OwnCar own;
    ThreatKind last_threat;
    int word_tick; /* of the last frame */

    /* From a rewind until it has caught up. */
    struct {
        Pose shown[MAX_CARS], predicted;
        Vehicle vehicle;
        int last_word_tick, tick;
    } before;

    RecentEffects foreseen; /* played here already, so the server's word on them is no news */
    int32_t effect_ticks[EFFECT_SLOTS];
    Snapshot snapshot;
    bool snapshot_taken;
    int followed;
};

static bool is_seated(const RaceMirror *mirror) {
    return mirror->def.seat != NO_SEAT;
}

RaceMirror *race_mirror_new(const RaceMirrorDef *def) {
    RaceMirror *mirror = memory_zeroed(1, sizeof *mirror);
    Race *race =
        race_new(&(RaceDef){def->assets, def->course, &def->lineup->setup, .unseen = def->unseen});
    mirror->def = *def;
    mirror->def.seat = def->seat < race->setup.car_count ? def->seat : NO_SEAT;
    mirror->race = race;
    for (int number = 0; number < race->setup.car_count; number++) {
        CarParts car = car_parts(race, number);
        if (number == mirror->def.seat)
            own_car_start(&mirror->own, race, number);
        else
            puppet_start(&mirror->puppets[number], &car);
    }
    mirrored_props_start(&mirror->props, race);
    looks_after_moving(&mirror->race->sim);
    return mirror;
}

void race_mirror_free(RaceMirror **handle) {
    AUTO_FREE RaceMirror *mirror = STEAL(*handle);
    if (!mirror)
        return;
    snapshot_free(&mirror->snapshot);
    free(mirror->props.items);
    race_free(&mirror->race);
}

const Race *race_mirror_race(const RaceMirror *mirror) {
    return mirror->race;
}

static Snapshot *open_snapshot(RaceMirror *mirror) {
    if (mirror->snapshot_taken)
        snapshot_begin(&mirror->snapshot);
    mirror->snapshot_taken = false;
    return &mirror->snapshot;
}

static void take_effect(RaceMirror *mirror, int index, const Record *record) {
    const Sim *sim = &mirror->race->sim;
    TimedEffect effect = {.source.pitch = 1};
    carry_effect(&(Carrier){.in = record, .assets = sim->assets}, &effect);
    bool repeated = effect.tick == mirror->effect_ticks[index];
    mirror->effect_ticks[index] = effect.tick;
    if (sim->unseen || repeated || recent_effects_foresaw(&mirror->foreseen, &effect))
        return;
    Snapshot *snapshot = open_snapshot(mirror);
    *GROWING_PUSH(snapshot->started) = timed_effect_at(&effect, sim->tick);
}

static void take_car(RaceMirror *mirror, int slot, const Record *record, int tick) {
    int number = slot % MAX_CARS;
    bool own = number == mirror->def.seat;
    if (number >= mirror->race->setup.car_count || record->count == 0)
        return;
    CarParts car = car_parts(mirror->race, number);
    if (slot < SLOT_STATUS && !own)
        puppet_take(&mirror->puppets[number], &car, record, tick);
    else if (slot >= SLOT_STATUS && slot < SLOT_COCKPIT)
        carry_status(&(Carrier){.in = record}, &car);
    else if (slot >= SLOT_COCKPIT && own)
        mirror->own.word = *record;
}

static void take(void *context, int slot, const Record *record, int tick) {
    RaceMirror *mirror = context;
    if (slot < SLOT_EFFECTS)
        take_car(mirror, slot, record, tick);
    else if (slot < SLOT_STREETS)
        take_effect(mirror, slot - SLOT_EFFECTS, record);
    else if (slot < SLOT_PROPS)
        street_props_take(&mirror->displaced, slot - SLOT_STREETS, record);
    else
        mirrored_props_take(&mirror->props, &mirror->race->sim, slot - SLOT_PROPS, record, tick);
}

static void rewind_to(void *context, int tick) {
    RaceMirror *mirror = context;
    Race *race = mirror->race;
    mirror->before.tick = race->sim.tick;
    mirror->before.last_word_tick = mirror->word_tick;
    race->sim.tick = mirror->word_tick = tick;
    if (!is_seated(mirror))
        return;
    for (int number = 0; number < race->setup.car_count; number++)
        mirror->before.shown[number] = race_car_pose(race, number);
    mirror->before.predicted = mirror->own.motion.pose;
    mirror->before.vehicle = *car_parts(race, mirror->def.seat).vehicle;
    own_car_rewind(&mirror->own, race);
}

static void predict(void *context, const void *input) {
    RaceMirror *mirror = context;
    Race *race = mirror->race;
    race->sim.effects.played_count = 0;
    for (int number = 0; is_seated(mirror) && number < race->setup.car_count; number++) {
        if (number == mirror->def.seat)
            continue;
        CarParts car = car_parts(race, number);
        puppet_stand_in(&mirror->puppets[number], &car, mirror->own.motion.pose.position);
    }
    if (is_seated(mirror))
        own_car_drive(&mirror->own, race, *(const Input *)input);
    race->sim.tick++;
}

static void note_correction(const RaceMirror *mirror, const Racer *racer) {
    Corrections *log = mirror->def.corrections;
    int tick = mirror->race->sim.tick;
    /* When the clock has jumped there was no prediction of this tick to correct. */
    if (!log || racer->finished || tick <= COUNTDOWN_TICKS || tick != mirror->before.tick)
        return;
    float moved_m =
        vec3_distance(mirror->before.predicted.position, mirror->own.motion.pose.position);
    if (mirror->own.knock_tick >= mirror->before.last_word_tick)
        *GROWING_PUSH(log->in_contact_m) = moved_m;
    else
        *GROWING_PUSH(log->clear_m) = moved_m;
}

static void caught_up(void *context) {
    RaceMirror *mirror = context;
    Race *race = mirror->race;
    if (!is_seated(mirror))
        return;
    CarParts car = car_parts(race, mirror->def.seat);
    for (int number = 0; number < race->setup.car_count; number++)
        *car_parts(race, number).pose = mirror->before.shown[number];
    /* These are for looks, and have been through those ticks once already. */
    car.vehicle->damage = mirror->before.vehicle.damage;
    for (int i = 0; i < MAX_WHEELS; i++)
        car.vehicle->wheels[i].spin_rad = mirror->before.vehicle.wheels[i].spin_rad;
    smoothing_absorb(&mirror->own.smoothing, mirror->before.predicted, mirror->own.motion.pose);
    note_correction(mirror, car.racer);
}

/* Loose doors swing here, and only the server tears them off. */
static void swing_flaps(const CarParts *car, bool own) {
    Damage *damage = &car->vehicle->damage;
    Quat inwards = quat_inverse(car->pose->rotation);
    if (!own)
        damage_swing_flaps(damage, quat_rotate(inwards, (Vec3){0, 0, -GRAVITY_MPS2}),
                           quat_rotate(inwards, vec3_scale(car->body->velocity_mps, -1)));
    for (FlapName flap = 0; flap < FLAP_COUNT; flap++)
        damage->flaps[flap].strain = 0;
}

static void show_car(RaceMirror *mirror, int number) {
    Race *race = mirror->race;
    CarParts car = car_parts(race, number);
    Transform *transform = world_state(race->sim.world, car.entity, TRANSFORM);
    if (number == mirror->def.seat)
        *car.pose = smoothing_show(&mirror->own.smoothing, mirror->own.motion.pose);
    else
        puppet_show(&mirror->puppets[number], &car);
    if (vec3_distance(transform->previous.position, car.pose->position) > LEAP_M)
        transform->previous = *car.pose;
    racer_locate(car.racer, race->course, car.pose->position);
    swing_flaps(&car, number == mirror->def.seat);
}

static Featured followed_first(const RaceMirror *mirror, Entity cars[MAX_CARS]) {
    const Race *race = mirror->race;
    for (int number = 0; number < race->setup.car_count; number++)
        cars[number] = race->cars[number == mirror->followed ? 0 : number];
    cars[0] = race->cars[mirror->followed];
    return (Featured){cars, race->setup.car_count};
}

static void note_events(RaceMirror *mirror) {
    Race *race = mirror->race;
    Snapshot *snapshot = open_snapshot(mirror);
    size_t known = snapshot->started.count;
    Entity cars[MAX_CARS];
    if (race->setup.mode == MODE_KART) {
        Karter karter = karter_of(race, mirror->def.seat);
        kart_warn(&karter, mirror->last_threat);
        mirror->last_threat = karter.kart->threat.kind;
    }
    snapshot_note_events(snapshot, &race->sim, followed_first(mirror, cars));
    for (size_t i = known; i < snapshot->started.count; i++)
        recent_effects_add(&mirror->foreseen,
                           &(TimedEffect){race->sim.tick, snapshot->started.items[i]});
}

static void step(void *context, const void *input) {
    RaceMirror *mirror = context;
    looks_before_moving(&mirror->race->sim);
    predict(mirror, input);
    for (int number = 0; number < mirror->race->setup.car_count; number++)
        show_car(mirror, number);
    mirrored_props_show(&mirror->props, &mirror->race->sim);
    if (mirror->race->props && mirror->race->sim.tick % STREETS_EVERY_TICKS == 0) {
        race_stream_props(mirror->race, false);
        street_props_mirror(&mirror->displaced, mirror->race->props, mirror->race->sim.world,
                            false);
    }
    looks_after_moving(&mirror->race->sim);
    if (is_seated(mirror) && !mirror->def.unseen)
        note_events(mirror);
}

static void autopilot(void *context, void *input) {
    RaceMirror *mirror = context;
    if (is_seated(mirror))
        *(Input *)input = own_car_autopilot(&mirror->own, mirror->race);
}

const Snapshot *race_mirror_snapshot(RaceMirror *mirror, int followed) {
    Snapshot *snapshot = open_snapshot(mirror);
    Entity cars[MAX_CARS];
    mirror->followed = followed;
    snapshot->time_ms = race_time_ms(mirror->race);
    snapshot_take_world(snapshot, &mirror->race->sim, followed_first(mirror, cars));
    if (mirror->race->props)
        snapshot_note_live_chunks(snapshot, mirror->race->props);
    mirror->snapshot_taken = true;
    return snapshot;
}

const MirrorType RACE_MIRROR = {sizeof(Input), take, rewind_to, predict,
                                caught_up,     step, autopilot};
