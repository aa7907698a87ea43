/* A street race up to its start: the rivals' coming, and the bidding. */
#include "game/sim/city/career/street_race.h"

#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/traffic/town_car.h"

enum {
    /* After this long, rivals who are stuck in the traffic are put on the grid. */
    GATHERING_TICKS = 40 * TICKS_PER_SECOND,

    RESULT_TICKS = 30 * TICKS_PER_SECOND,
};

#define WALKED_AWAY_M 45.0f
#define AT_START_M 10.0f
#define ON_SLOT_M 4.0f
#define NEAREST_APPROACH_M 70.0f
#define FURTHEST_APPROACH_M 320.0f
#define SIGHT_M 200.0f
#define CLEAR_M 14.0f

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

static TownCarDef rival_def(const RaceMeet *meet, int entrant) {
    return (TownCarDef){meet->route->race->rivals.items[entrant - 1].car.target,
                        race_route_slot(meet->route, entrant), KEEP_RACE, entrant, HANDS_AI};
}

/* Out of sight on the race's own road, heading for the grid, so that the way there is short. */
static bool find_approach(const City *city, float back_m, Pose *pose) {
    const Course *course = city->career->meet.route->course;
    Station station = course_at(course, maxf(course->length_m - back_m, 0));
    LanePlace place = town_nearest_lane(city->town, station.center, station.forward);
    const Lane *lane = &city->town->lanes[place.lane];
    *pose = lane_pose(lane, place.along_m);
    Entity other;
    return lane->junction == NO_JUNCTION &&
           vec3_dot(quat_rotate(pose->rotation, VEC3_FORWARD), station.forward) > 0.7f &&
           !city_in_sight(city, pose->position, SIGHT_M) &&
           town_cars_near(city, pose->position, CLEAR_M, &other, 1) == 0;
}

/* Each try is further back, and in the end any street near the start will do. */
static void call_rival(City *city, int entrant) {
    RaceMeet *meet = &city->career->meet;
    TownCarDef def = rival_def(meet, entrant);
    Pose slot = def.pose;
    float back_m = NEAREST_APPROACH_M + 2 * (float)phase_ticks(city);
    Entity *car = &meet->entrants[entrant].car;
    if (back_m > FURTHEST_APPROACH_M)
        *car = town_car_spawn_unseen(city, &def, slot.position, (Range){0, FURTHEST_APPROACH_M});
    else if (find_approach(city, back_m, &def.pose))
        *car = town_car_spawn(city, &def);
    errand_give(city, *car, &(Errand){ERRAND_LINE_UP, MANNER_HURRIED, .pose = slot});
}

static void put_on_grid(City *city, int entrant) {
    Entrant *rival = &city->career->meet.entrants[entrant];
    TownCarDef def = rival_def(&city->career->meet, entrant);
    if (town_car_exists(city, rival->car))
        town_car_place(city, rival->car, def.pose);
    else
        rival->car = town_car_spawn(city, &def);
    errand_give(city, rival->car, &(Errand){ERRAND_NONE});
    rival->arrived = true;
}

static void gather_rival(City *city, int entrant, bool hurry) {
    Entrant *rival = &city->career->meet.entrants[entrant];
    Pose slot = race_route_slot(city->career->meet.route, entrant);
    bool exists = town_car_exists(city, rival->car);
    ErrandState state = exists ? errand_outcome(city, rival->car).state : ERRAND_RUNNING;
    bool on_slot = vec3_distance(car_position(city, rival->car), slot.position) < ON_SLOT_M;
    if (on_slot && (hurry || state != ERRAND_RUNNING))
        rival->arrived = true;
    else if (hurry)
        put_on_grid(city, entrant);
    else if (!exists && city->sim.tick % MAX_BIDDERS == entrant)
        call_rival(city, entrant);
    else if (state != ERRAND_RUNNING)
        errand_give(city, rival->car, &(Errand){ERRAND_LINE_UP, MANNER_HURRIED, .pose = slot});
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
    meet->bidding = bidding_open(race->stake, limits, meet->count);
    enter_phase(city, STREET_RACE_BIDDING);
}

static void gather(City *city) {
    RaceMeet *meet = &city->career->meet;
    Player *player = &city->players[CAREER_PLAYER];
    float away_m = vec3_distance(player->position, meet->route->start.position);
    if (away_m > WALKED_AWAY_M) {
        city_notify(city, CAREER_PLAYER, "You left the start, so the race is off");
        race_meet_leave(city, "");
        return;
    }
    bool ready = meet->entrants[0].arrived = away_m < AT_START_M && player_has_stopped(city) &&
                                             entity_equal(player->car, meet->entrants[0].car);
    player->goals[GOAL_STREET_RACE] =
        (Goal){!ready, meet->route->start.position, AT_START_M / 2, "Stop at the start"};
    bool hurry = player->pressed & KEY_SKIP || phase_ticks(city) > GATHERING_TICKS;
    for (int i = 1; i < meet->count; i++) {
        if (!meet->entrants[i].arrived)
            gather_rival(city, i, hurry);
        ready &= meet->entrants[i].arrived;
    }
    if (ready)
        open_bidding(city);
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
    if (phase == STREET_RACE_GATHERING)
        gather(city);
    else if (phase == STREET_RACE_BIDDING)
        bid(city, request);
    else if (phase == STREET_RACE_COUNTDOWN || phase == STREET_RACE_RUNNING)
        race_run_step(city);
    else if (phase == STREET_RACE_OVER && phase_ticks(city) < SLOWING_TICKS)
        slow_player(city);
    else if (phase == STREET_RACE_OVER && phase_ticks(city) > RESULT_TICKS)
        race_meet_leave(city, "");
}
