/* The player's own car under the AI: it goes to their goal, or else from place to place. */
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/street_race.h"
#include "game/sim/city/traffic/traffic_state.h"

enum { BETWEEN_ERRANDS_TICKS = TICKS_PER_SECOND };

#define GOAL_MOVED_M 3.0f
#define SHORTEST_TRIP_M 150.0f

static void give(City *city, int number, PilotTask task, Errand errand) {
    const Player *player = &city->players[number];
    errand.manner = player->hurried ? MANNER_HURRIED : MANNER_LAWFUL;
    errand_give(city, player->car, &errand);
    city->traffic->customers[number].autopilot =
        (Autopilot){task, player->car, player->hurried, city->sim.tick};
}

static Errand some_trip(City *city, Vec3 from) {
    const Town *town = city->town;
    uint32_t drawn = random_next(&city->traffic->random);
    for (int i = 0; i < town->place_count; i++) {
        const Place *place = &town->places[(drawn + (uint32_t)i) % (uint32_t)town->place_count];
        if (!level_within(place->stop.position, from, SHORTEST_TRIP_M))
            return (Errand){ERRAND_GO, .place = place};
    }
    return (Errand){ERRAND_CRUISE};
}

static void roam(City *city, int number, const Mind *mind) {
    TrafficCounts *counts = &city->traffic->counts;
    bool roaming = city->traffic->customers[number].autopilot.task == PILOT_ROAMING;
    if (roaming && mind_is_busy(mind))
        return;
    counts->trips_completed += roaming && mind->outcome.state == ERRAND_DONE;
    counts->trips_failed += roaming && mind->outcome.state == ERRAND_FAILED;
    give(city, number, PILOT_ROAMING, some_trip(city, city->players[number].position));
}

static void go_to_goal(City *city, int number, const Mind *mind, const Goal *goal) {
    const Player *player = &city->players[number];
    const Autopilot *pilot = &city->traffic->customers[number].autopilot;
    bool short_of_it = !mind_is_busy(mind) && !level_within(player->position, goal->at,
                                                            maxf(goal->radius_m, GOAL_MOVED_M));
    bool outdated =
        short_of_it || vec3_distance(mind->errand.pose.position, goal->at) > GOAL_MOVED_M;
    if (pilot->task != PILOT_TO_GOAL ||
        (outdated && city->sim.tick - pilot->given_tick > BETWEEN_ERRANDS_TICKS))
        give(city, number, PILOT_TO_GOAL,
             (Errand){ERRAND_GO, .pose = {goal->at, QUAT_IDENTITY}, maxf(goal->radius_m, 1)});
}

/* Otherwise one key would win pot after pot. */
static void keep_out_of_races(City *city, int number) {
    StreetRacePhase phase = number == CAREER_PLAYER ? street_race_phase(city) : STREET_RACE_NONE;
    if (!city->players[number].autopilot || phase == STREET_RACE_NONE || phase == STREET_RACE_OVER)
        return;
    city->players[number].autopilot = false;
    city_notify(city, number, "The autopilot does not race for money");
}

void autopilot_step(City *city, int player) {
    keep_out_of_races(city, player);
    const Player *self = &city->players[player];
    Autopilot *pilot = &city->traffic->customers[player].autopilot;
    Motorist *motorist = self->autopilot && self->driving ? motorist_of(city, self->car) : NULL;
    if (pilot->task != PILOT_OFF &&
        (!motorist || !entity_equal(pilot->car, self->car) || pilot->hurried != self->hurried)) {
        if (town_car_hands(city, pilot->car) == HANDS_PLAYER)
            errand_give(city, pilot->car, &(Errand){ERRAND_NONE});
        pilot->task = PILOT_OFF;
    }
    if (!motorist)
        return;
    if (player_goal(self))
        go_to_goal(city, player, &motorist->mind, player_goal(self));
    else
        roam(city, player, &motorist->mind);
}
