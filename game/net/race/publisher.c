#include "game/net/race/publisher.h"

#include <stdlib.h>
#include <string.h>

#include "game/sim/components/transform.h"

#define NEAR_M 50.0f
#define MIDDLING_M 140.0f
#define OUT_OF_SIGHT_M 250.0f

void publisher_free(Publisher *publisher) {
    snapshot_free(&publisher->events);
    free(publisher->props.items);
}

typedef void Put(Ledger *ledger, int slot, const Record *record);

static void publish_table(Publisher *publisher, const Table *table, Ledger *ledger, Put *put) {
    const Sim *sim = &publisher->race->sim;
    int laid_end = race_laid_props_end(publisher->race);
    for (int row = 0; row < table->count; row++) {
        Entity entity = table->entities[row];
        if (entity.index >= MAX_PROPS || publisher->standing[entity.index])
            continue;
        PropState prop = prop_state_of(sim, table, row);
        Record record = {0};
        carry_prop(&(Carrier){&record}, &prop);
        put(ledger, SLOT_PROPS + entity.index, &record);
        while (publisher->props.count <= (size_t)entity.index)
            (void)GROWING_PUSH(publisher->props);
        publisher->props.items[entity.index] =
            (PropSighting){prop.motion.pose.position, sim->tick,
                           entity.index < laid_end && entity.generation == 1};
    }
}

static void publish_props(Publisher *publisher, Ledger *ledger, Put *put) {
    static const Record GONE;
    const Sim *sim = &publisher->race->sim;
    if (publisher->race->props) {
        memset(publisher->standing, 0, sizeof publisher->standing);
        street_props_publish(publisher->race->props, sim->world, publisher->standing, ledger,
                             SLOT_STREETS);
    }
    for (Table *const *table = world_occupied_tables(sim->world); *table; table++)
        if (!((*table)->components & (HAS(VEHICLE) | HAS(ATTACHMENT))))
            publish_table(publisher, *table, ledger, put);
    for (size_t index = 0; index < publisher->props.count; index++)
        if (publisher->props.items[index].seen_tick != sim->tick)
            ledger_put(ledger, SLOT_PROPS + (int)index, &GONE);
}

void publisher_begin(Publisher *publisher, Ledger *ledger) {
    publish_props(publisher, ledger, ledger_put_known);
}

static bool was_moved(Race *race, int number) {
    CarParts car = car_parts(race, number);
    return vehicle_was_knocked(&race->sim, car.entity) || car.racer->held_ticks > 0 ||
           (car.kart && car.kart->event_ticks[KART_WAS_HIT] == race->sim.tick);
}

void publisher_note_tick(Publisher *publisher) {
    Race *race = publisher->race;
    for (int number = 0; number < race->setup.car_count; number++)
        if (was_moved(race, number))
            publisher->knock_ticks[number] = race->sim.tick;
    snapshot_begin(&publisher->events);
    snapshot_note_events(&publisher->events, &race->sim, (Featured){0});
    for (size_t i = 0; i < publisher->events.started.count; i++) {
        TimedEffect effect = {race->sim.tick, publisher->events.started.items[i]};
        recent_effects_note(&publisher->effects, &effect);
    }
}

static void publish_car(Publisher *publisher, int number, Ledger *ledger) {
    CarParts car = car_parts(publisher->race, number);
    BodyMotion motion = {*car.pose, car.body->velocity_mps, car.body->spin_radps};
    Record seen = {0}, status = {0}, cockpit = {0};
    carry_motion(&(Carrier){&seen}, &car, &motion);
    carry_status(&(Carrier){&status}, &car);
    carry_cockpit(&(Carrier){&cockpit}, &car, &motion, &publisher->knock_ticks[number]);
    ledger_put(ledger, SLOT_MOTION + number, &seen);
    ledger_put(ledger, SLOT_STATUS + number, &status);
    ledger_put(ledger, SLOT_COCKPIT + number, &cockpit);
}

void publisher_publish(Publisher *publisher, Ledger *ledger) {
    for (int number = 0; number < publisher->race->setup.car_count; number++)
        publish_car(publisher, number, ledger);
    recent_effects_publish(&publisher->effects, &publisher->effects_published, ledger,
                           SLOT_EFFECTS);
    publish_props(publisher, ledger, ledger_put);
}

static float interest_in_car(const Race *race, Viewer viewer, Vec3 eye, int slot) {
    int number = slot % MAX_CARS;
    if (slot >= SLOT_COCKPIT)
        return number == viewer.seat ? INTEREST_VITAL : 0;
    if (slot >= SLOT_STATUS)
        return number == viewer.seat || number == viewer.watching ? 0.5f : 0.15f;
    if (number == viewer.seat)
        return 0;
    float distance_m = vec3_distance(eye, race_car_pose(race, number).position);
    if (distance_m < NEAR_M)
        return lerpf(3, 1, distance_m / NEAR_M);
    return distance_m < MIDDLING_M ? 0.5f : 0.2f;
}

float publisher_interest(const Publisher *publisher, Viewer viewer, int slot) {
    const Race *race = publisher->race;
    Vec3 eye = race_car_pose(race, viewer.watching % race->setup.car_count).position;
    if (slot < SLOT_EFFECTS)
        return interest_in_car(race, viewer, eye, slot);
    if (slot < SLOT_STREETS) {
        const TimedEffect *effect = &publisher->effects.items[slot - SLOT_EFFECTS];
        return race->sim.tick - effect->tick < EFFECT_STALE_TICKS &&
               vec3_distance(eye, effect->source.pose.position) < MIDDLING_M;
    }
    if (slot < SLOT_PROPS)
        return 2;
    const PropSighting *prop = &publisher->props.items[slot - SLOT_PROPS];
    float distance_m = vec3_distance(eye, prop->position);
    if (distance_m > OUT_OF_SIGHT_M)
        return prop->laid ? 0 : INTEREST_HIDDEN;
    return distance_m < NEAR_M ? 1 : 0.34f;
}
