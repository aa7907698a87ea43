/* How a pedestrian keeps to the pavements, crosses roads and passes others. */
#include "game/sim/city/people/pedestrians.h"
#include "game/sim/city/people/wayfinding.h"

#define LOOK_AHEAD_M 1.8f
#define CROSSING_MPS 2.0f
#define HURRYING_MPS 3.6f
#define MINDED_M 2.6f
#define PASSING_M 0.75f
#define LINGERING 0.06f
#define ONE_SPOT_M 2.0f

enum { PATIENCE_TICKS = TICKS(45), BARRED_TICKS = TICKS(15) };

/* A footway as one person is on it. */
typedef struct {
    const Footway *way;
    Vec3 start, ahead, right;
    float length_m, along_m, right_m;
    float room_m; /* for their middle, to either side */
} Bearings;

static Bearings bearings_of(const Town *town, const Person *person) {
    const Footway *way = &town->footways[person->stroll.way];
    Vec3 start = town->foot_nodes[way->nodes[!person->stroll.end]].at;
    Vec3 run = level_between(start, town->foot_nodes[way->nodes[person->stroll.end]].at);
    Vec3 ahead = level_unit(run), right = vec3_scale(level_left(ahead), -1);
    Vec3 here = vec3_sub(person->walker.position, start);
    return (Bearings){way,
                      start,
                      ahead,
                      right,
                      vec3_dot(run, ahead),
                      vec3_dot(here, ahead),
                      vec3_dot(here, right),
                      maxf(way->width_m / 2 - WALKER_RADIUS_M, 0.1f)};
}

void stroll_begin(City *city, Person *person) {
    Random *random = &city->sim.random;
    Stroll *stroll = &person->stroll;
    *stroll =
        (Stroll){nearest_footway(city->town, person->walker.position), .leaving = stroll->leaving};
    stroll->end = (int)(random_next(random) & 1);
    stroll->pace_mps = random_in(random, person->persona->stroll_mps);
    stroll->keep_right = random_between(random, 0.3f, 0.9f);
}

static void take_another_way(City *city, Stroll *stroll, int node_index) {
    const FootNode *node = &city->town->foot_nodes[node_index];
    Random *random = &city->sim.random;
    int next = stroll->way, choices = 0;
    for (int i = 0; i < node->way_count; i++)
        if (node->ways[i] != stroll->way && random_next(random) % (uint32_t)++choices == 0)
            next = node->ways[i];
    bool was_crossing = city->town->footways[stroll->way].crossing;
    const Footway *way = &city->town->footways[next];
    if (choices == 0 || (!was_crossing && !way->crossing && random_unit(random) < LINGERING))
        stroll->pause_ticks = TICKS(random_between(random, 1.5f, 5));
    stroll->way = next;
    stroll->end = way->nodes[0] == node_index;
    stroll->waited_ticks = way->crossing;
}

/* Whether every car would pass behind them, or is too far off to matter. */
static bool has_gap(const City *city, const Bearings *at, float needed_s) {
    const CarBoxes *cars = &city->crowd->cars;
    Vec3 middle = vec3_step(at->start, at->ahead, at->length_m / 2);
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++) {
        Vec3 to_middle = vec3_sub(middle, box->center);
        if (!level_within(box->center, middle, 70) || fabsf(to_middle.z) > 4 ||
            fabsf(vec3_dot(to_middle, at->ahead)) > at->length_m / 2 + 6)
            continue;
        float away_m = vec3_dot(to_middle, at->right);
        float closing_mps = signf(away_m) * vec3_dot(box->velocity_mps, at->right);
        if (closing_mps > 0.5f &&
            fabsf(away_m) - box->reach_m - at->room_m < closing_mps * needed_s)
            return false;
    }
    return true;
}

static bool has_green(const City *city, const Footway *way, int in_ticks) {
    return town_light(city->town, way->junction, way->phase, city->sim.tick + in_ticks) ==
           LIGHT_GREEN;
}

static bool may_cross(const City *city, const Bearings *at) {
    if (at->way->phase < 0)
        return has_gap(city, at, at->length_m / CROSSING_MPS);
    return has_green(city, at->way, 0) && has_green(city, at->way, TICKS(1)) &&
           has_gap(city, at, 1);
}

/* False once they have done with waiting, whether to cross or to go another way. */
static bool waits_at_kerb(City *city, Person *person, const Bearings *at) {
    Stroll *stroll = &person->stroll;
    if (stroll->waited_ticks == 0)
        return false;
    stroll->waited_ticks = may_cross(city, at) ? 0 : stroll->waited_ticks + THINK_TICKS;
    if (stroll->waited_ticks > PATIENCE_TICKS)
        take_another_way(city, stroll, at->way->nodes[!stroll->end]);
    return stroll->waited_ticks > 0;
}

/* Bends the velocity to pass whoever is ahead, and to make room for whoever is too close. */
static Vec3 mind_others(const Crowd *crowd, const Person *person, Vec3 velocity) {
    Vec3 here = person->walker.position, ahead = level_unit(velocity), left = level_left(ahead);
    float pace_mps = vec3_length(velocity), share = 1;
    Vec3 aside = {0};
    for (const Person *other = crowd->people; other != crowd->people + crowd->used; other++) {
        if (!level_within(here, other->walker.position, MINDED_M) || other == person ||
            !other->entity.generation || other->inside > 0)
            continue;
        Vec3 to_other = level_between(here, other->walker.position);
        float away_m = vec3_length(to_other);
        float ahead_m = vec3_dot(to_other, ahead), left_m = vec3_dot(to_other, left);
        aside = vec3_step(aside, level_unit(to_other), -2 * rampf(0.65f, 0.3f, away_m));
        if (ahead_m <= 0 || fabsf(left_m) > PASSING_M)
            continue;
        float urgency = rampf(MINDED_M, 0.8f, ahead_m) * rampf(PASSING_M, 0.4f, fabsf(left_m));
        aside = vec3_step(aside, left, (left_m < -0.1f ? 1 : -1) * urgency * pace_mps);
        share = minf(share, lerpf(1, 0.35f, urgency * rampf(1.4f, 0.7f, ahead_m)));
    }
    return at_most(vec3_step(aside, velocity, share), maxf(pace_mps, 1));
}

static bool has_car_ahead(const Crowd *crowd, const Person *person, Vec3 direction) {
    return person->safe_ticks < THINK_TICKS * 2 &&
           car_boxes_at(&crowd->cars, vec3_step(person->walker.position, direction, 1));
}

static Vec3 wanted_velocity(City *city, Person *person, const Bearings *at) {
    Stroll *stroll = &person->stroll;
    Vec3 here = person->walker.position;
    float along_m = clampf(at->along_m + LOOK_AHEAD_M, 0, at->length_m + 0.3f);
    Vec3 aim = vec3_step(vec3_step(at->start, at->ahead, along_m), at->right,
                         stroll->keep_right * at->room_m);
    aim.z = here.z;
    bool lost = !level_within(here, aim, LOOK_AHEAD_M + 2 * at->room_m + 1);
    if (lost || has_car_ahead(city->crowd, person, level_unit(vec3_sub(aim, here))))
        aim = way_round_cars(city, here, vec3_step(aim, at->ahead, lost ? 0 : 5));
    float pace_mps = stroll->pace_mps;
    if (at->way->crossing)
        pace_mps =
            at->way->phase >= 0 && !has_green(city, at->way, 0) ? HURRYING_MPS : CROSSING_MPS;
    stroll->off_way = lost || fabsf(vec3_dot(vec3_sub(aim, at->start), at->right)) > at->room_m;
    return vec3_scale(level_unit(vec3_sub(aim, here)), pace_mps);
}

/* Takes out whatever would carry them over its edge before they next think. */
static Vec3 keep_to_way(const Bearings *at, Vec3 velocity) {
    float outward_mps = signf(at->right_m) * vec3_dot(velocity, at->right);
    float most_mps = maxf(0, at->room_m - fabsf(at->right_m)) / (2 * THINK_TICKS * TICK_S);
    return vec3_step(velocity, at->right, -signf(at->right_m) * maxf(0, outward_mps - most_mps));
}

/* Or a crowd would gather for ever at a lorry that has been left across the pavement. */
static void turn_back_if_barred(Person *person, bool standing) {
    Stroll *stroll = &person->stroll;
    if (standing || !level_within(stroll->spot, person->walker.position, ONE_SPOT_M)) {
        stroll->spot = person->walker.position;
        stroll->spot_ticks = 0;
    } else if ((stroll->spot_ticks += THINK_TICKS) > BARRED_TICKS) {
        stroll->end = !stroll->end;
        stroll->spot_ticks = 0;
    }
}

void stroll_think(City *city, Person *person) {
    Stroll *stroll = &person->stroll;
    if (stroll->way < 0)
        return;
    Bearings at = bearings_of(city->town, person);
    if (at.along_m > at.length_m - (at.way->crossing ? 0 : 0.4f) && fabsf(at.right_m) < 4) {
        take_another_way(city, stroll, at.way->nodes[stroll->end]);
        at = bearings_of(city->town, person);
    }
    stroll->pause_ticks -= stroll->pause_ticks > 0 ? THINK_TICKS : 0;
    bool waiting = waits_at_kerb(city, person, &at);
    bool standing = waiting || stroll->pause_ticks > 0 || person->cross_ticks > 0;
    stroll->off_way = false;
    Vec3 velocity =
        mind_others(city->crowd, person, standing ? (Vec3){0} : wanted_velocity(city, person, &at));
    /* Nobody is jostled off the kerb. */
    if (waiting && at.along_m > -0.1f)
        velocity = vec3_step(velocity, at.ahead, -maxf(0, vec3_dot(velocity, at.ahead)));
    stroll->velocity_mps = stroll->off_way ? velocity : keep_to_way(&at, velocity);
    stroll->facing = standing ? (waiting ? at.ahead : (Vec3){0}) : velocity;
    stroll->off_way |=
        fabsf(at.right_m) > at.room_m + WALKER_RADIUS_M || at.along_m < -at.room_m - 0.5f;
    turn_back_if_barred(person, standing);
}

bool stroll_is_in_road(const City *city, const Person *person) {
    const Stroll *stroll = &person->stroll;
    return stroll->way < 0 || stroll->off_way ||
           (city->town->footways[stroll->way].crossing && stroll->waited_ticks == 0);
}
