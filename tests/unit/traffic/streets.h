/* A city on the shipped town, for tests of its cars. They find what they need by its properties,
 * so that the town can be redrawn. */
#pragma once

#include "common/memory.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/traffic_state.h"

/* cmocka's group set-up and tear-down: the data and the town are built once. */
int streets_load(void **state);
int streets_unload(void **state);
const Town *streets_town(void);

/* The def's assets and town are filled in. */
City *streets_city(CityDef def);
const Car *streets_car(const char *name);

/* A long, straight, level street with one lane each way. */
const Lane *streets_straight(void);
/* A long lane that ends at lights, and its straight way across. */
const Lane *streets_before_lights(const Lane **across);
/* A long lane with one beside it the other way, that ends at a junction with no lights. */
const Lane *streets_before_giving_way(void);

/* Player 0 joins at the wheel of a car there. */
Entity streets_join_driving(City *city, Pose pose);
/* Stands a player on the pavement by that lane's start. */
void streets_join_walking(City *city, int player, const Lane *lane);
Entity streets_spawn(City *city, const char *car, Pose pose, Hands hands);

/* With no input from any player. */
void streets_wait(City *city, float seconds);
/* Until the car's errand is over, or for that long. */
ErrandOutcome streets_finish(City *city, Entity car, float seconds);

static inline Sighting streets_see(const City *city, Entity car) {
    return sighting_of_car(city->sim.world, car);
}

static inline float streets_speed_mps(const City *city, Entity car) {
    return vec3_length(streets_see(city, car).velocity_mps);
}
