#include "game/sim/city/career/career.h"

#include <assert.h>

#include "common/fields/binary.h"
#include "common/json.h"
#include "common/text.h"
#include "game/sim/city/career/car_dress.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/people/people.h"

#define STOPPED_MPS 2.5f
#define PLACE_RADIUS_M 9.0f
#define BAY_RADIUS_M 4.0f

Career *career_new(City *city) {
    Career *career = city->career = memory_zeroed(1, sizeof *career);
    career->rules = career_rules(city->sim.assets);
    assert(career->rules);
    career->footing = POSE_IDENTITY;
    car_parts_reserve(city->sim.world, city->sim.assets, MAX_OWNED_CARS);
    cargo_reserve(city);
    race_routes_make(city);
    return career;
}

void career_free(Career **handle) {
    AUTO_FREE Career *career = STEAL(*handle);
    if (!career)
        return;
    race_routes_free(career);
    json_decref(career->opened);
}

void career_tell(City *city, CityEventKind kind, const char *name, float amount) {
    CityEvent event = {kind, CAREER_PLAYER, .at = city->players[CAREER_PLAYER].position, amount};
    text_store(event.name, sizeof event.name, name);
    city_tell(city, &event);
}

void career_ask_for_save(City *city) {
    city->career->revision++;
}

int city_save_revision(const City *city) {
    return city->career->revision;
}

int career_money(const City *city) {
    return city->career->money;
}

static void move_money(City *city, int amount, const char *reason) {
    if (amount == 0)
        return;
    Career *career = city->career;
    career->money += amount;
    career->change.amount = amount;
    text_store(career->change.reason, sizeof career->change.reason, reason);
    career->change_tick = city->sim.tick;
    CityEvent event = {EVENT_MONEY, CAREER_PLAYER, .amount = (float)amount};
    text_store(event.text, sizeof event.text, reason);
    city_tell(city, &event);
    career_ask_for_save(city);
}

static int held_to(int amount, int most) {
    return amount < 0 ? 0 : amount < most ? amount : most;
}

void career_pay(City *city, int amount, const char *reason) {
    move_money(city, held_to(amount, MAX_MONEY - career_money(city)), reason);
}

int career_fine(City *city, int amount, const char *reason) {
    int taken = held_to(amount, career_money(city));
    move_money(city, -taken, reason);
    return taken;
}

bool career_charge(City *city, int amount, const char *reason) {
    if (amount > career_money(city))
        return false;
    career_fine(city, amount, reason);
    return true;
}

bool career_buy(City *city, int price, const char *what) {
    if (career_charge(city, price, what))
        return true;
    city_notify(city, CAREER_PLAYER, "That costs %s, and you have %s", money_text(price).text,
                money_text(career_money(city)).text);
    return false;
}

bool career_has_flag(const City *city, const char *flag) {
    for (int i = 0; i < city->career->flag_count; i++)
        if (text_equal(city->career->flags[i].name, flag))
            return true;
    return false;
}

void career_set_flag(City *city, const char *flag) {
    Career *career = city->career;
    if (career_has_flag(city, flag) || career->flag_count == MAX_FLAGS)
        return;
    text_store(career->flags[career->flag_count++].name, NAME_BYTES, flag);
    career_ask_for_save(city);
}

static RaceRecord *record_of(Career *career, const char *race) {
    for (int i = 0; i < career->record_count; i++)
        if (text_equal(career->records[i].race, race))
            return &career->records[i];
    return NULL;
}

int career_wins(const City *city, const char *race) {
    if (!race)
        return city->career->record_count;
    const RaceRecord *record = record_of(city->career, race);
    return record ? record->wins : 0;
}

void career_note_win(City *city, const StreetRace *race) {
    Career *career = city->career;
    RaceRecord *record = record_of(career, race->asset.name);
    if (!record && career->record_count < MAX_RACE_RECORDS) {
        record = &career->records[career->record_count++];
        text_store(record->race, NAME_BYTES, race->asset.name);
    }
    if (record && record->wins < MAX_MONEY)
        record->wins++;
    career_ask_for_save(city);
}

void career_note_arrest(City *city) {
    race_meet_leave(city, "You were arrested");
    delivery_fail(city, "The police have taken the load");
    int number = garage_number_of(city, city->career->last_driven);
    if (number != NO_CAR)
        city->career->cars[number].impounded = true;
    career_ask_for_save(city);
}

bool player_has_stopped(const City *city) {
    const Player *player = &city->players[CAREER_PLAYER];
    return !player->car.generation ||
           (player->driving && vec3_length(player->velocity_mps) < STOPPED_MPS);
}

static bool is_at(const Place *place, Vec3 position) {
    bool near = vec3_distance(position, place->stop.position) < PLACE_RADIUS_M ||
                vec3_distance(position, place->door.position) < PLACE_RADIUS_M;
    for (int i = 0; i < place->mark_count; i++)
        near |= vec3_distance(position, place->marks[i].pose.position) < BAY_RADIUS_M;
    return near;
}

static const Place *find_place(const City *city) {
    const Town *town = city->town;
    for (int i = 0; player_has_stopped(city) && i < town->place_count; i++) {
        const Place *place = &town->places[i];
        bool serves = place->kind == PLACE_HOME || place->kind == PLACE_WORKSHOP ||
                      place->kind == PLACE_DEALER || place->kind == PLACE_DEPOT;
        if (serves && is_at(place, city->players[CAREER_PLAYER].position))
            return place;
    }
    return NULL;
}

/* A save can come at any moment, and must not bring the player back in the air or in the sea. */
static void note_footing(City *city) {
    const Player *player = &city->players[CAREER_PLAYER];
    Career *career = city->career;
    if (player->driving) {
        career->last_driven = player->car;
        car_find_footing(city, player->car, &career->footing);
    } else if (person_is_free(city, player->person) && fabsf(player->velocity_mps.z) < 0.05f &&
               player->position.z > city->town->water_z + 0.2f) {
        career->footing = person_pose(city, player->person);
    }
}

void career_system(void *game) {
    City *city = game;
    if (!city->career || !city->players[CAREER_PLAYER].present)
        return;
    CityRequest request = city->players[CAREER_PLAYER].input.request;
    request.name[NAME_BYTES - 1] = '\0';
    city->career->place = find_place(city);
    note_footing(city);
    garage_step(city);
    shops_take_request(city, &request);
    cargo_step(city);
    delivery_step(city, &request);
    race_meet_step(city, &request);
}

void career_encode(const City *city, Buffer *out) {
    const Career *career = city->career;
    if (!career)
        return;
    const int counts[] = {career->money,           career->flag_count,
                          career->record_count,    career->deliveries_taken,
                          (int)career->meet.phase, career->meet.gates_passed};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        binary_put_u32(out, (uint32_t)counts[i]);
    for (int number = 0; number < MAX_OWNED_CARS; number++)
        binary_put_text(out, career->cars[number].record.car);
}
