#include "game/sim/city/people/mishaps.h"

#include "game/sim/city/people/holding.h"
#include "game/sim/city/people/moves.h"

#define BOWLING_MPS 2.5f
#define DODGE_MPS 5.5f
#define FASTEST_SHOVE_MPS 14.0f

enum {
    DODGE_TICKS = TICKS(0.45),
    LYING_TICKS = TICKS(1.3),
    GET_UP_TICKS = TICKS(0.9),
    CROSS_TICKS = TICKS(1.8),
    LONGEST_SWIM_TICKS = TICKS(20),
    /* A car can be put anywhere at any time, so nobody counts on more than this. */
    MOST_SAFE_TICKS = TICKS(0.15),
};

void mishap_look_out(const City *city, Person *person) {
    const CarBoxes *cars = &city->crowd->cars;
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++) {
        if (!level_within(box->center, person->walker.position, 25))
            continue;
        Vec3 away = vec3_sub(person->walker.position, box->center);
        float speed_mps = vec3_length(level(box->velocity_mps));
        if (speed_mps < BOWLING_MPS || fabsf(away.z) > 2.5f)
            continue;
        /* Traffic is trusted to brake, or to follow the bend. */
        float warning_s = city_player_of(city, box->car) == NO_PLAYER ? 0.45f : 0.8f;
        Vec3 onward = level_unit(box->velocity_mps);
        float ahead_m = vec3_dot(away, onward), aside_m = vec3_dot(away, level_left(onward));
        if (ahead_m < 0 || ahead_m > box->half_m.y + minf(speed_mps * warning_s, 11) ||
            fabsf(aside_m) > box->half_m.x + 2 * WALKER_RADIUS_M)
            continue;
        person->dodge_mps = vec3_scale(level_left(onward), signf(aside_m) * DODGE_MPS);
        person->dodge_ticks = DODGE_TICKS;
        person->cross_ticks = person->role == ROLE_PEDESTRIAN ? CROSS_TICKS : 0;
    }
}

void mishap_throw(Person *person, Vec3 velocity_mps) {
    person->walker.velocity_mps = velocity_mps;
    person->walker.heading_rad = heading_along(vec3_scale(velocity_mps, -1));
    person->walker.air_ticks = 1;
    person->dodge_ticks = 0;
    person_set_stance(person, STANCE_TUMBLING);
}

static void bowl_over(City *city, Person *person, const CarBox *box) {
    float speed_mps = vec3_length(box->velocity_mps);
    Vec3 onward = level_unit(box->velocity_mps), left = level_left(onward);
    float side = signf(vec3_dot(vec3_sub(person->walker.position, box->center), left));
    Vec3 thrown = vec3_step(vec3_scale(onward, minf(0.7f * speed_mps, 8)), left, side * 4.5f);
    holding_let_go(city, person);
    mishap_throw(person, raised(thrown, lerpf(5, 7.5f, rampf(3, 20, speed_mps))));
    people_play_effect(city, &person->persona->effects.tumble, person->walker.position);
    int player = city_player_of(city, box->car);
    if (player != NO_PLAYER)
        city_tell(city, &(CityEvent){EVENT_KNOCKED_OVER, player, person->entity,
                                     person->walker.position, speed_mps});
}

/* An arrest is not to be undone by passing traffic. */
static bool can_be_bowled_over(const City *city, const Person *person) {
    return person->stance == STANCE_FREE && !person->restrained && !crowd_find(city, person->held);
}

static void meet_car(City *city, Person *person, const CarBox *box) {
    Walker *walker = &person->walker;
    Vec3 escape_m = car_box_escape(box, walker->position, WALKER_RADIUS_M);
    if (vec3_length(escape_m) == 0)
        return;
    Vec3 out = level_unit(escape_m);
    bool head_on = vec3_dot(box->velocity_mps, out) > BOWLING_MPS;
    bool swept = vec3_length(box->velocity_mps) > 3 * BOWLING_MPS;
    if ((head_on || swept) && can_be_bowled_over(city, person)) {
        bowl_over(city, person, box);
        return;
    }
    walker->velocity_mps =
        vec3_step(walker->velocity_mps, out, -minf(vec3_dot(walker->velocity_mps, out), 0));
    walker_shove(walker, at_most(escape_m, FASTEST_SHOVE_MPS * TICK_S), city->sim.physics);
}

void mishap_meet_cars(City *city, Person *person) {
    const float CLOSING_MPS = 70, WATCHED_M = CLOSING_MPS * MOST_SAFE_TICKS * TICK_S + 5;
    if (person->safe_ticks-- > 0)
        return;
    const CarBoxes *cars = &city->crowd->cars;
    float safe_s = MOST_SAFE_TICKS * TICK_S;
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++) {
        if (!level_within(box->center, person->walker.position, WATCHED_M))
            continue;
        float gap_m = level_distance_m(box->center, person->walker.position) - box->reach_m -
                      2 * WALKER_RADIUS_M;
        safe_s = minf(safe_s, gap_m / (vec3_length(box->velocity_mps) + 2 * RUN_MPS));
        if (gap_m < 0)
            meet_car(city, person, box);
    }
    person->safe_ticks = TICKS(safe_s);
}

void mishap_meet_people(const City *city, Person *person) {
    const float APART_M = 1.8f * WALKER_RADIUS_M, EASING_PER_S = 14;
    const Crowd *crowd = city->crowd;
    Vec3 here = person->walker.position, push_m = {0};
    for (const Person *other = crowd->people; other != crowd->people + crowd->used; other++) {
        if (!level_within(here, other->walker.position, APART_M) || other == person ||
            !other->entity.generation || other->inside > 0 ||
            fabsf(other->walker.position.z - here.z) > 1)
            continue;
        Vec3 away = level_between(other->walker.position, here);
        /* A little to one side, so that two who meet head on get past each other. */
        Vec3 out = vec3_step(level_unit(away), level_left(level_unit(away)), 0.4f);
        push_m = vec3_step(push_m, out, (APART_M - vec3_length(away)) * EASING_PER_S * TICK_S);
    }
    if (vec3_length(push_m) > 0)
        walker_shove(&person->walker, push_m, city->sim.physics);
}

void mishap_rescue(City *city, Person *person) {
    const Town *town = city->town;
    Walker *walker = &person->walker;
    if (walker->swimming && person->swim_ticks == 0)
        people_play_effect(city, &person->persona->effects.splash,
                           (Vec3){walker->position.x, walker->position.y, town->water_z});
    if (walker->air_ticks == 0)
        person->swim_ticks = walker->swimming ? person->swim_ticks + 1 : 0;
    if (person->swim_ticks < LONGEST_SWIM_TICKS && walker->position.z > town->lowest_z - 5)
        return;
    *walker = (Walker){town->foot_nodes[town_nearest_foot_node(town, walker->position)].at,
                       .heading_rad = walker->heading_rad};
    person->previous = walker_pose(walker);
    person->swim_ticks = 0;
    if (person->player != NO_PLAYER)
        city_notify(city, person->player, "You were fished out of the water");
}

void mishap_step(City *city, Person *person) {
    walker_step(&person->walker, (Stride){0}, city->sim.physics, city->town->water_z);
    /* They fly clear over the car that hit them. */
    if (person->walker.velocity_mps.z <= 0)
        mishap_meet_cars(city, person);
    if (person->stance == STANCE_TUMBLING && person->walker.swimming) {
        person_set_stance(person, STANCE_FREE);
    } else if (person->stance == STANCE_TUMBLING) {
        bool down = person->walker.air_ticks == 0 || person->stance_ticks > 3 * LYING_TICKS;
        if (down && person->stance_ticks > LYING_TICKS)
            person_set_stance(person, STANCE_GETTING_UP);
    } else if (person->stance_ticks >= GET_UP_TICKS) {
        person_set_stance(person, STANCE_FREE);
        person->cross_ticks = person->role == ROLE_PLAYER ? 0 : CROSS_TICKS;
    }
}
