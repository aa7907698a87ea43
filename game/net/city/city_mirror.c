#include "game/net/city/city_mirror.h"

#include <assert.h>
#include <stdlib.h>

#include "game/net/city/mirror_state.h"
#include "game/net/client/looks.h"
#include "game/sim/city/people/shown.h"
#include "game/sim/city/police/police.h"
#include "game/sim/components/transform.h"

/* With the pool's parked and kept cars, more than can be in sight at once. */
enum { ROOM_FOR_TRAFFIC = 200 };

#define OVER_THE_HEAD_M 0.35f
#define PLAYER_PINK ((Color){0.85f, 0.08f, 0.35f, 1})
#define AWAY_GREY ((Color){0.25f, 0.25f, 0.3f, 1})

CityMirror *city_mirror_new(const CityMirrorDef *def) {
    CityMirror *mirror = memory_zeroed(1, sizeof *mirror);
    mirror->def = *def;
    mirror->city =
        city_new(&(CityDef){def->assets, def->town, .traffic = ROOM_FOR_TRAFFIC,
                            .pedestrians = MAX_PEDESTRIANS, .police = true, .unseen = def->unseen});
    assert(mirror->city->crowd->capacity >= SHARED_PEOPLE);
    mirror->car_type = assets_find_shipped(def->assets, &ENTITY_KIND, "town_car");
    mirror->self.news = (SelfNews){MOVES_NOTHING, NO_NUMBER, NO_NUMBER};
    return mirror;
}

void city_mirror_free(CityMirror **handle) {
    AUTO_FREE CityMirror *mirror = STEAL(*handle);
    if (!mirror)
        return;
    city_snapshot_free(&mirror->snapshot);
    free(mirror->props.items);
    city_free(&mirror->city);
}

bool city_mirror_has_arrived(const CityMirror *mirror) {
    return mirror->arrived;
}

const City *city_mirror_city(const CityMirror *mirror) {
    return mirror->city;
}

static CitySnapshot *open_snapshot(CityMirror *mirror) {
    if (mirror->snapshot_taken)
        city_snapshot_begin(&mirror->snapshot);
    mirror->snapshot_taken = false;
    return &mirror->snapshot;
}

static void take_effect(CityMirror *mirror, int index, Carrier *carrier) {
    TimedEffect effect = {.source.pitch = 1};
    carry_effect(carrier, &effect);
    bool repeated = effect.tick == mirror->effect_ticks[index];
    mirror->effect_ticks[index] = effect.tick;
    if (mirror->def.unseen || repeated || recent_effects_foresaw(&mirror->foreseen, &effect))
        return;
    Snapshot *snapshot = &open_snapshot(mirror)->world;
    *GROWING_PUSH(snapshot->started) = timed_effect_at(&effect, mirror->city->sim.tick);
}

static void take_event(CityMirror *mirror, int index, Carrier *carrier) {
    NumberedEvent numbered = {0};
    carry_event(carrier, &numbered);
    if (numbered.serial == mirror->event_serials[index] || numbered.serial == 0)
        return;
    mirror->event_serials[index] = numbered.serial;
    CityStatus *status = &open_snapshot(mirror)->status;
    *GROWING_PUSH(status->events) = numbered.event;
}

static void take(void *context, int slot, const Record *record, int tick) {
    CityMirror *mirror = context;
    City *city = mirror->city;
    Carrier carrier = {.in = record, .assets = mirror->def.assets};
    if (slot < CITY_SLOT_STANDING)
        mirror->self.word = *record;
    else if (slot < CITY_SLOT_TALK)
        carry_standing(&carrier, &mirror->standing);
    else if (slot < CITY_SLOT_ROSTER)
        carry_talk(&carrier, &city->players[0].talk, tick);
    else if (slot < CITY_SLOT_EVENTS)
        carry_roster_entry(&carrier, &mirror->roster[slot - CITY_SLOT_ROSTER]);
    else if (slot < CITY_SLOT_EFFECTS)
        take_event(mirror, (slot - CITY_SLOT_EVENTS) % EVENTS_A_SEAT, &carrier);
    else if (slot < CITY_SLOT_STREETS)
        take_effect(mirror, slot - CITY_SLOT_EFFECTS, &carrier);
    else if (slot < CITY_SLOT_CARS)
        street_props_take(&mirror->displaced, slot - CITY_SLOT_STREETS, record);
    else if (slot < CITY_SLOT_PEOPLE)
        mirror_take_car(mirror, slot - CITY_SLOT_CARS, record);
    else if (slot < CITY_SLOT_PROPS)
        mirror_take_person(mirror, slot - CITY_SLOT_PEOPLE, record);
    else if (slot < CITY_SLOT_END)
        mirrored_props_take(&mirror->props, &city->sim, slot - CITY_SLOT_PROPS, record, tick);
}

static void rewind_to(void *context, int tick) {
    CityMirror *mirror = context;
    City *city = mirror->city;
    mirror->before.tick = city->sim.tick;
    mirror->before.word_tick = mirror->word_tick;
    city->sim.tick = mirror->word_tick = tick;
    car_boxes_gather(&city->crowd->cars, city->sim.world);
    mirror_rewind_self(mirror);
}

static void predict(void *context, const void *input) {
    CityMirror *mirror = context;
    City *city = mirror->city;
    city->sim.effects.played_count = city->told.count = 0;
    mirror_predict_self(mirror, input);
    city->sim.tick++;
}

/* Fills in the Player, as players_system would. */
static void locate(CityMirror *mirror) {
    City *city = mirror->city;
    Player *player = &city->players[0];
    const SelfNews *news = &mirror->self.news;
    const Person *person = mirrored_person(mirror, news->person);
    player->person = person ? person->entity : (Entity){0};
    player->car = mirrored_car(mirror, news->car);
    player->driving = news->driving && player->car.generation;
    city->day_ticks = (city->sim.tick + mirror->standing.day_offset_ticks) % TICKS_PER_DAY;
    if (!person)
        return;
    const Body *body = world_state(city->sim.world, player->car, BODY);
    player->position = person->pose.position;
    player->velocity_mps = body ? body->velocity_mps : person->walker.velocity_mps;
    prop_stream_follow(city->props, &player->position, 1, !mirror->arrived);
    street_props_mirror(&mirror->displaced, city->props, city->sim.world,
                        mirror->self.moves == MOVES_FEET);
    player->present = mirror->arrived = true;
}

static void caught_up(void *context) {
    CityMirror *mirror = context;
    mirror_self_caught_up(mirror);
    mirror_correct_cars(mirror);
    mirror_correct_people(mirror);
    locate(mirror);
}

static void note_effects(CityMirror *mirror) {
    CitySnapshot *snapshot = open_snapshot(mirror);
    size_t known = snapshot->world.started.count;
    city_snapshot_note_tick(snapshot, mirror->city, 0);
    for (size_t i = known; i < snapshot->world.started.count; i++)
        recent_effects_add(&mirror->foreseen, &(TimedEffect){mirror->city->sim.tick,
                                                             snapshot->world.started.items[i]});
}

static void step(void *context, const void *input) {
    CityMirror *mirror = context;
    City *city = mirror->city;
    looks_before_moving(&city->sim);
    mirror_dim_light_bars(mirror);
    predict(mirror, input);
    mirror_show_cars(mirror);
    mirror_show_people(mirror);
    mirrored_props_show(&mirror->props, &city->sim);
    locate(mirror);
    looks_after_moving(&city->sim);
    car_boxes_gather(&city->crowd->cars, city->sim.world);
    city->players[0].talk.ticks_left -= city->players[0].talk.ticks_left > 0;
    if (!mirror->def.unseen)
        note_effects(mirror);
}

static void autopilot(void *context, void *controls) {
    CityInput input = mirror_autopilot(context);
    city_controls_update(controls, &input);
}

const MirrorType CITY_MIRROR = {
    sizeof(CityControls),  take, rewind_to, predict, caught_up, step, autopilot,
    .starts_at_once = true};

bool city_mirror_neighbour(const CityMirror *mirror, int seat, Neighbour *neighbour) {
    const RosterEntry *entry = &mirror->roster[seat];
    if (seat == mirror->def.seat || !entry->name[0])
        return false;
    *neighbour =
        (Neighbour){entry->name, entry->away, .previous = entry->position, .head = entry->position};
    const Person *person = mirrored_person(mirror, entry->person);
    if (!person || person->role != ROLE_PLAYER)
        return true;
    const Vehicle *vehicle = world_state(mirror->city->sim.world, person->seat.car, VEHICLE);
    float roof_m = vehicle ? vehicle->physics.ground_z + vehicle->physics.hull_size_m.z + 0.3f : 0;
    float height_m = lerpf(WALKER_HEIGHT_M, roof_m, person->inside) + OVER_THE_HEAD_M;
    neighbour->near = true;
    neighbour->in_car = person->stance == STANCE_SEATED;
    neighbour->seat_in_car = person->seat.seat;
    neighbour->previous = raised(person->previous.position, height_m);
    neighbour->head = raised(person->pose.position, height_m);
    return true;
}

static void add_drivers_and_sirens(const CityMirror *mirror, CitySnapshot *snapshot) {
    const City *city = mirror->city;
    for (const MirroredCar *car = mirror->cars; car != mirror->cars + SHARED_CARS; car++) {
        if (!car->entity.generation)
            continue;
        if (car->news.driver_whim)
            snapshot_add_driver(&snapshot->world, city, car->entity,
                                (uint32_t)car->news.driver_whim, city->players[0].position);
        if (car->news.siren && city->police)
            police_show_chaser(city, car->entity, mirror->standing.police.stars >= 1, snapshot);
    }
}

static void pin_neighbours(const CityMirror *mirror, CityStatus *status) {
    Neighbour other;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (city_mirror_neighbour(mirror, seat, &other))
            *GROWING_PUSH(status->pins) =
                (MapPin){"person",       other.name,
                         other.head,     other.away ? AWAY_GREY : PLAYER_PINK,
                         .always = true, .note = other.away ? "Has dropped out" : "Another player"};
}

const CitySnapshot *city_mirror_snapshot(CityMirror *mirror) {
    CitySnapshot *snapshot = open_snapshot(mirror);
    CityStatus *status = &snapshot->status;
    city_snapshot_take(snapshot, mirror->city, 0);
    status->autopilot = mirror->standing.autopilot;
    status->goal = mirror->standing.goal;
    status->waypoint = mirror->standing.waypoint;
    status->police = mirror->standing.police;
    add_drivers_and_sirens(mirror, snapshot);
    pin_neighbours(mirror, status);
    mirror->snapshot_taken = true;
    return snapshot;
}
