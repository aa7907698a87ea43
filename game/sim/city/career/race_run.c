/* A street race from its countdown to its end. */
#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/traffic/town_car.h"

enum { STREET_COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND };

/* A gate on a bridge is not passed by driving under it. */
#define GATE_HEIGHT_M 4.0f
/* So that a race ends even when all the rivals have dropped out. */
#define SLOWEST_RACE_MPS 4.0f

static bool is_racing(const RaceMeet *meet, int entrant) {
    return meet->bidding.bidders[entrant].said != SAID_FOLD;
}

static Errand race_errand(const RaceMeet *meet, int level) {
    return (Errand){ERRAND_RACE,
                    MANNER_HURRIED,
                    .start_tick = meet->start_tick,
                    .course = meet->route->course,
                    .laps = meet->route->race->laps,
                    .level = level};
}

Errand street_race_errand(const City *city) {
    return race_errand(&city->career->meet, AI_EXPERT);
}

void race_run_begin(City *city) {
    RaceMeet *meet = &city->career->meet;
    meet->start_tick = city->sim.tick + STREET_COUNTDOWN_TICKS;
    for (int i = 1; i < meet->count; i++) {
        Errand errand = race_errand(meet, meet->route->race->rivals.items[i - 1].level);
        if (is_racing(meet, i))
            errand_give(city, meet->entrants[i].car, &errand);
        meet->entrants[i].progress_m = -vec3_distance(race_route_slot(meet->route, i).position,
                                                      meet->route->course->stations[0].center);
    }
}

int race_run_time_ms(const City *city) {
    return (int)((int64_t)(city->sim.tick - city->career->meet.start_tick) * 1000 /
                 TICKS_PER_SECOND);
}

static bool is_ahead(const Entrant *a, const Entrant *b) {
    if (a->out != b->out)
        return b->out;
    if (!a->time_ms != !b->time_ms)
        return a->time_ms;
    return a->progress_m > b->progress_m || (a->progress_m == b->progress_m && a < b);
}

int race_run_position(const RaceMeet *meet, int entrant) {
    if (!is_racing(meet, entrant))
        return 0;
    int position = 1;
    for (int i = 0; i < meet->count; i++)
        position += is_racing(meet, i) && is_ahead(&meet->entrants[i], &meet->entrants[entrant]);
    return position;
}

static void finish(City *city, CityEventKind kind, const char *ending) {
    RaceMeet *meet = &city->career->meet;
    CityEvent event = {kind, CAREER_PLAYER, meet->entrants[0].car,
                       city->players[CAREER_PLAYER].position, (float)bidding_pot(&meet->bidding)};
    text_store(event.name, sizeof event.name, meet->route->race->asset.name);
    text_store(event.text, sizeof event.text, ending);
    city_tell(city, &event);
    race_meet_dismiss_rivals(city);
    meet->ending = ending;
    meet->phase = STREET_RACE_OVER;
    meet->phase_tick = city->sim.tick;
    career_ask_for_save(city);
}

void race_run_lose(City *city, const char *ending) {
    finish(city, EVENT_RACE_LOST, ending);
}

static void win(City *city) {
    RaceMeet *meet = &city->career->meet;
    const StreetRace *race = meet->route->race;
    meet->won = true;
    meet->entrants[0].time_ms = race_run_time_ms(city);
    meet->winnings = bidding_pot(&meet->bidding) - meet->lent +
                     (career_wins(city, race->asset.name) == 0 ? race->prize : 0);
    career_pay(city, meet->winnings, race->title);
    career_note_win(city, race);
    finish(city, EVENT_RACE_WON, "You take the pot");
}

static const RaceGate *next_gate(const RaceMeet *meet) {
    return &meet->route->gates[meet->gates_passed % meet->route->gate_count];
}

/* It is enough to come near a gate, but the finishing line must be crossed. */
static bool is_through(const RaceMeet *meet, Vec3 at) {
    const RaceGate *gate = next_gate(meet);
    Vec3 away = vec3_sub(at, gate->at);
    bool is_line = gate == &meet->route->gates[meet->route->gate_count - 1];
    return vec3_length(away) < gate->radius_m && fabsf(away.z) < GATE_HEIGHT_M &&
           (!is_line || vec3_dot(away, gate->forward) >= 0);
}

/* By the nearest point of the road, and never further than the next gate. */
static float player_progress_m(const RaceMeet *meet, Vec3 at) {
    const Course *course = meet->route->course;
    int laps_done = meet->gates_passed / meet->route->gate_count;
    float gate_m = (float)laps_done * course->length_m + next_gate(meet)->distance_m;
    float so_far_m = meet->entrants[0].progress_m;
    int hint = course_wrap(course, (int)(so_far_m / course->spacing_m));
    int index = course_follow(course, hint, at);
    const Station *station = course_station(course, index);
    float road_m = (float)index * course->spacing_m +
                   vec3_dot(vec3_sub(at, station->center), station->forward);
    float progress_m = so_far_m + course_gap_m(course, fmodf(so_far_m, course->length_m), road_m);
    float to_gate_m = vec3_distance(at, next_gate(meet)->at);
    return clampf(progress_m, gate_m - 2 * to_gate_m, gate_m - to_gate_m);
}

static void point_at_gate(City *city) {
    const RaceMeet *meet = &city->career->meet;
    Goal *goal = &city->players[CAREER_PLAYER].goals[GOAL_STREET_RACE];
    bool last = meet->gates_passed + 1 == meet->route->gate_count * meet->route->race->laps;
    *goal = (Goal){true, next_gate(meet)->at, next_gate(meet)->radius_m / 2, .direct = true};
    text_store(goal->text, sizeof goal->text, last ? "Finish" : "Next gate");
    if (meet->ticks_out_of_car > 0)
        *goal =
            (Goal){true, car_position(city, meet->entrants[0].car), 3, "Get back into your car"};
}

static void follow_player(City *city) {
    RaceMeet *meet = &city->career->meet;
    Entrant *self = &meet->entrants[0];
    const Player *player = &city->players[CAREER_PLAYER];
    const Vehicle *vehicle = world_state(city->sim.world, self->car, VEHICLE);
    bool at_the_wheel = player->driving && entity_equal(player->car, self->car);
    meet->ticks_out_of_car = at_the_wheel ? 0 : meet->ticks_out_of_car + 1;
    if (!vehicle || vehicle->damage.health == 0) {
        race_meet_leave(city, "Your car is wrecked");
        return;
    }
    if (meet->ticks_out_of_car > MOST_TICKS_OUT_OF_CAR) {
        race_meet_leave(city, "You left your car");
        return;
    }
    Vec3 at = car_position(city, self->car);
    if (at_the_wheel && is_through(meet, at))
        career_tell(city, EVENT_RACE_GATE, meet->route->race->asset.name,
                    (float)++meet->gates_passed);
    self->progress_m = player_progress_m(meet, at);
    point_at_gate(city);
    if (meet->gates_passed == meet->route->gate_count * meet->route->race->laps)
        win(city);
}

/* Gives whether they have finished. */
static bool follow_rival(City *city, Entrant *rival) {
    const RaceRoute *route = city->career->meet.route;
    ErrandOutcome outcome = errand_outcome(city, rival->car);
    rival->out = outcome.kind != ERRAND_RACE || outcome.state == ERRAND_FAILED;
    if (rival->out)
        return false;
    rival->progress_m = outcome.progress_m;
    if (outcome.state == ERRAND_DONE ||
        rival->progress_m >= (float)route->race->laps * route->course->length_m)
        rival->time_ms = race_run_time_ms(city);
    return rival->time_ms > 0;
}

void race_run_step(City *city) {
    RaceMeet *meet = &city->career->meet;
    if (city->sim.tick < meet->start_tick) {
        race_meet_hold_player(city);
    } else if (meet->phase == STREET_RACE_COUNTDOWN) {
        meet->phase = STREET_RACE_RUNNING;
        career_tell(city, EVENT_RACE_STARTED, meet->route->race->asset.name, 0);
    }
    follow_player(city);
    for (int i = 1; i < meet->count && meet->phase == STREET_RACE_RUNNING; i++)
        if (is_racing(meet, i) && !meet->entrants[i].out && follow_rival(city, &meet->entrants[i]))
            race_run_lose(city, "A rival takes the pot");
    float length_m = (float)meet->route->race->laps * meet->route->course->length_m;
    if (meet->phase == STREET_RACE_RUNNING &&
        (float)(city->sim.tick - meet->start_tick) * TICK_S > length_m / SLOWEST_RACE_MPS)
        race_run_lose(city, "Nobody finished in time");
}
