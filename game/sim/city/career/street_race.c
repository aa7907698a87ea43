/* A street race's phases, its entering and leaving, and the bidding. */
#include "game/sim/city/career/street_race.h"

#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/look.h"

enum { RESULT_TICKS = 30 * TICKS_PER_SECOND };

StreetRacePhase street_race_phase(const City *city) {
    return city->career ? city->career->meet.phase : STREET_RACE_NONE;
}

static void enter_phase(City *city, StreetRacePhase phase) {
    city->career->meet.phase = phase;
    city->career->meet.phase_tick = city->sim.tick;
}

static int phase_ticks(const City *city) {
    return city->sim.tick - city->career->meet.phase_tick;
}

void race_meet_hold_player(City *city) {
    /* A brake pedal that is pressed further would select reverse. */
    city->players[CAREER_PLAYER].input.drive =
        (Input){.brake = INPUT_FULL_PEDAL / 2, .buttons = BUTTON_HANDBRAKE};
}

static void dismiss(City *city, Entrant *rival) {
    errand_give(city, rival->car, &(Errand){ERRAND_CRUISE});
    town_car_release(city, rival->car, KEEP_RACE);
}

void race_meet_dismiss_rivals(City *city) {
    RaceMeet *meet = &city->career->meet;
    town_car_release(city, meet->entrants[0].car, KEEP_RACE);
    for (int i = 1; i < meet->count; i++)
        if (town_car_keepers(city, meet->entrants[i].car) & KEEP_RACE)
            dismiss(city, &meet->entrants[i]);
    city->players[CAREER_PLAYER].goals[GOAL_STREET_RACE].set = false;
}

void race_meet_leave(City *city, const char *ending) {
    RaceMeet *meet = &city->career->meet;
    if (meet->phase == STREET_RACE_COUNTDOWN || meet->phase == STREET_RACE_RUNNING) {
        meet->entrants[0].out = true;
        race_run_lose(city, ending);
        return;
    }
    if (meet->phase == STREET_RACE_GATHERING || meet->phase == STREET_RACE_BIDDING)
        race_meet_dismiss_rivals(city);
    *meet = (RaceMeet){0};
}

static void enter(City *city, const char *name) {
    const RaceRoute *route = race_route_at_hand(city);
    RaceMeet *meet = &city->career->meet;
    if (meet->phase != STREET_RACE_NONE && meet->phase != STREET_RACE_OVER)
        return;
    if (!route || !text_equal(route->race->asset.name, name)) {
        city_notify(city, CAREER_PLAYER, "Stop at the race's start to enter it");
        return;
    }
    RaceBar bar = race_entry_bar(city, route->race);
    if (bar.text[0]) {
        city_notify(city, CAREER_PLAYER, "%s", bar.text);
        return;
    }
    *meet = (RaceMeet){.route = route, .count = route->race->rivals.count + 1};
    meet->entrants[0].car = city->players[CAREER_PLAYER].car;
    town_car_keep(city, meet->entrants[0].car, KEEP_RACE);
    enter_phase(city, STREET_RACE_GATHERING);
}

/* A rough measure of a car's pace, by which rivals size the player up. */
static float pace_of(const City *city, Entity car) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    if (!vehicle)
        return 1;
    float watts_per_kg = vehicle->physics.wheel_power_w / vehicle_car(vehicle)->mass_kg;
    return sqrtf(watts_per_kg * damage_power_share(&vehicle->damage)) * vehicle->physics.friction;
}

static void open_bidding(City *city) {
    RaceMeet *meet = &city->career->meet;
    const StreetRace *race = meet->route->race;
    int limits[MAX_BIDDERS] = {career_money(city) > race->stake ? career_money(city) : race->stake};
    for (int i = 1; i < meet->count; i++)
        limits[i] =
            rival_limit(&race->rivals.items[i - 1], race->stake,
                        pace_of(city, meet->entrants[i].car) / pace_of(city, meet->entrants[0].car),
                        career_wins(city, race->asset.name));
    for (int i = 0; i < meet->count; i++) {
        const Look *look = world_state(city->sim.world, meet->entrants[i].car, LOOK);
        if (look)
            meet->entrants[i].paint = look->main;
    }
    meet->bidding = bidding_open(race->stake, limits, meet->count);
    enter_phase(city, STREET_RACE_BIDDING);
}

/* The stake leaves the player's pocket here, and is saved as gone, so that quitting the game in a
 * race that is going badly wins nothing back. */
static void close_bidding(City *city) {
    RaceMeet *meet = &city->career->meet;
    meet->lent = meet->bidding.stake - career_fine(city, meet->bidding.stake, "Stake");
    career_ask_for_save(city);
    enter_phase(city, STREET_RACE_COUNTDOWN);
    race_run_begin(city);
}

/* One bidder speaks in a tick. The screen, under which the city stands still, sets the pace. */
static void bid(City *city, const CityRequest *request) {
    RaceMeet *meet = &city->career->meet;
    Bidding *bidding = &meet->bidding;
    if (!entity_equal(city->players[CAREER_PLAYER].car, meet->entrants[0].car)) {
        race_meet_leave(city, "");
        return;
    }
    race_meet_hold_player(city);
    int speaker = bidding->turn;
    if (request->kind == REQUEST_BID) {
        if (!bidding_hear_player(bidding, request->amount))
            city_notify(city, CAREER_PLAYER, "You cannot bid that now");
    } else if (speaker == BIDDING_CLOSED) {
        close_bidding(city);
    } else if (speaker > 0) {
        bidding_hear_rival(bidding);
        if (bidding->bidders[speaker].said == SAID_FOLD)
            dismiss(city, &meet->entrants[speaker]);
    }
}

/* The result is about to cover the screen, and nobody should come back from it at full speed. */
static void slow_player(City *city) {
    Input *drive = &city->players[CAREER_PLAYER].input.drive;
    *drive = (Input){drive->steer, .brake = INPUT_FULL_PEDAL / 2};
}

void race_meet_step(City *city, const CityRequest *request) {
    if (request->kind == REQUEST_ENTER_RACE)
        enter(city, request->name);
    if (request->kind == REQUEST_LEAVE_RACE)
        race_meet_leave(city, "You gave up");
    StreetRacePhase phase = street_race_phase(city);
    if (phase == STREET_RACE_GATHERING && race_gathering_step(city))
        open_bidding(city);
    else if (phase == STREET_RACE_BIDDING)
        bid(city, request);
    else if (phase == STREET_RACE_COUNTDOWN || phase == STREET_RACE_RUNNING)
        race_run_step(city);
    else if (phase == STREET_RACE_OVER && phase_ticks(city) < SLOWING_TICKS)
        slow_player(city);
    else if (phase == STREET_RACE_OVER && phase_ticks(city) > RESULT_TICKS)
        race_meet_leave(city, "");
}
