/* Everyone's tick. */
#include <stdlib.h>

#include "game/sim/city/people/boarding.h"
#include "game/sim/city/people/doing.h"
#include "game/sim/city/people/holding.h"
#include "game/sim/city/people/mishaps.h"
#include "game/sim/city/people/moves.h"
#include "game/sim/city/people/on_foot.h"
#include "game/sim/city/people/pedestrians.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/components/transform.h"

#define STROLL_GRIP_MPS2 7.0f

/* The story's cast, the police, and drivers who have been pulled out. */
enum { ROOM_FOR_CAST = 64 };

Crowd *crowd_new(City *city) {
    Crowd *crowd = memory_zeroed(1, sizeof *crowd);
    int wanted = city->def.pedestrians * city->def.players;
    crowd->most_pedestrians = wanted < MAX_PEDESTRIANS ? wanted : MAX_PEDESTRIANS;
    crowd->capacity = crowd->most_pedestrians + city->def.players + ROOM_FOR_CAST;
    crowd->people = memory_zeroed(crowd->capacity, sizeof(Person));
    crowd->notable = memory_zeroed(crowd->capacity, sizeof(Person *));
    crowd->in_road = memory_zeroed(crowd->capacity, sizeof(RoadUser));
    crowd->router = router_new(city->town);
    crowd->type = assets_find_shipped(city->sim.assets, &ENTITY_KIND, "person");
    world_reserve(city->sim.world, crowd->type, crowd->capacity);
    return crowd;
}

void crowd_free(Crowd **handle) {
    AUTO_FREE Crowd *crowd = STEAL(*handle);
    if (!crowd)
        return;
    router_free(&crowd->router);
    free(crowd->people);
    free(crowd->notable);
    free(crowd->in_road);
    free(crowd->cars.items);
}

void crowd_join(City *city, int player, Pose pose) {
    Crowd *crowd = city->crowd;
    PersonDef def = {player_persona(city->sim.assets), .pose = pose};
    Person *person;
    /* A player comes before anyone else. */
    for (int slot = 0; !(person = crowd_add(city, &def, ROLE_PLAYER)); slot++) {
        if (crowd->people[slot].role != ROLE_PLAYER)
            person_remove(city, crowd->people[slot].entity);
        world_flush(city->sim.world);
    }
    person->player = player;
    city->players[player].person = person->entity;
    car_boxes_gather(&crowd->cars, city->sim.world);
    pedestrians_fill(city, player);
}

void crowd_leave(City *city, int player) {
    person_remove(city, city->players[player].person);
}

/* A footway is clear of walls and drops, so on one there is only the height to look up. */
static void glide(const City *city, Person *person) {
    Walker *walker = &person->walker;
    Vec3 change = vec3_sub(person->stroll.velocity_mps, walker->velocity_mps);
    walker->velocity_mps =
        vec3_add(walker->velocity_mps, at_most(change, STROLL_GRIP_MPS2 * TICK_S));
    walker->position = vec3_step(walker->position, walker->velocity_mps, TICK_S);
    if (vec3_dot(person->stroll.facing, person->stroll.facing) > 0.01f)
        walker_turn(walker, person->stroll.facing);
    if (person_thinks_now(city, person) &&
        !walker_find_floor(city->sim.physics, &walker->position, WALKER_STEP_M, WALKER_STEP_M))
        walker->air_ticks = 1;
}

static void walk(City *city, Person *person, Stride stride) {
    walker_step(&person->walker, stride, city->sim.physics, city->town->water_z);
    mishap_meet_people(city, person);
    mishap_rescue(city, person);
}

static void step_free(City *city, Person *person, Stride stride) {
    Walker *walker = &person->walker;
    bool strolling = person->role == ROLE_PEDESTRIAN;
    if (person_thinks_now(city, person)) {
        if (strolling)
            stroll_think(city, person);
        if (person->role != ROLE_PLAYER && person->dodge_ticks == 0 && !person->held.generation)
            mishap_look_out(city, person);
    }
    if (person->dodge_ticks > 0) {
        person->dodge_ticks--;
        person->stroll.off_way = true;
        walk(city, person, (Stride){person->dodge_mps});
    } else if (strolling && !person->stroll.off_way && walker->air_ticks == 0) {
        glide(city, person);
    } else {
        walk(city, person, strolling ? (Stride){person->stroll.velocity_mps} : stride);
    }
    person->cross_ticks -= person->cross_ticks > 0;
    mishap_meet_cars(city, person);
}

/* Someone who was dismissed in a car that the traffic drives stays in it. */
static void go_off_duty(City *city, Person *person) {
    if (person->stance == STANCE_FREE)
        crowd_set_role(city, person, ROLE_PEDESTRIAN);
    else if (person->stance == STANCE_SEATED && !person_is_busy(person) &&
             !car_is_driven_by_traffic(city, person->seat.car) &&
             car_speed_mps(city, person->seat.car) < BOARDING_MPS)
        doing_begin(city, person, &(Order){ORDER_GET_OUT});
}

static Stride decide(City *city, Person *person) {
    if (person->role == ROLE_PLAYER)
        return player_stride(city, person);
    if (person->role == ROLE_CAST && person->stroll.leaving)
        go_off_duty(city, person);
    return person_is_busy(person) ? doing_step(city, person) : (Stride){0};
}

static void step_person(City *city, Person *person) {
    Walker before = person->walker;
    person->previous = person->pose;
    person->stance_ticks++;
    /* Before they decide anything, since getting out looks at the car. */
    if (person_is_with_car(person) && !world_state(city->sim.world, person->seat.car, VEHICLE))
        boarding_unseat(city, person);
    Stride stride = decide(city, person);
    if (person_is_with_car(person)) {
        boarding_step(city, person);
    } else if (person->stance == STANCE_FREE) {
        step_free(city, person, stride);
    } else if (person->stance == STANCE_LED) {
        walk(city, person, holding_led_stride(city, person));
        mishap_meet_cars(city, person);
    } else {
        person->stroll.off_way = true;
        mishap_step(city, person);
    }
    if (!person_is_with_car(person))
        person->pose = walker_pose(&person->walker);
    if (person->held.generation)
        holding_step(city, person);
    person_step_moves(city, person, &before);
    Transform *transform = world_state(city->sim.world, person->entity, TRANSFORM);
    if (transform)
        *transform = (Transform){person->pose, person->previous};
}

static bool is_in_road(const City *city, Person *person) {
    if (person->inside > 0)
        return false;
    if (person->role == ROLE_PEDESTRIAN)
        return stroll_is_in_road(city, person);
    if (person_thinks_now(city, person)) {
        Vec3 here = person->walker.position;
        int way = nearest_footway(city->town, here);
        person->stroll.off_way = way < 0 || city->town->footways[way].crossing ||
                                 !level_within(here, footway_nearest_point(city->town, way, here),
                                               city->town->footways[way].width_m / 2);
    }
    return person->stroll.off_way;
}

void people_system(void *game) {
    City *city = game;
    Crowd *crowd = city->crowd;
    car_boxes_gather(&crowd->cars, city->sim.world);
    crowd->in_road_count = 0;
    for (Person *person = crowd->people; person != crowd->people + crowd->used; person++) {
        if (!person->entity.generation)
            continue;
        step_person(city, person);
        bool spare = person->role == ROLE_PEDESTRIAN || person->stroll.leaving;
        if (spare && person_thinks_now(city, person) && pedestrian_can_go(city, person))
            person_remove(city, person->entity);
        else if (is_in_road(city, person))
            crowd->in_road[crowd->in_road_count++] =
                (RoadUser){person->entity, person->walker.position, person->walker.velocity_mps};
    }
    doors_step(city);
    pedestrians_top_up(city);
}

void crowd_encode(const City *city, Buffer *out) {
    const Crowd *crowd = city->crowd;
    for (const Person *person = crowd->people; person != crowd->people + crowd->used; person++) {
        buffer_append(out, &person->pose, sizeof person->pose);
        buffer_append(out, &person->stance, sizeof person->stance);
    }
}
