/* Carries orders out. */
#pragma once

#include "game/sim/city/people/crowd.h"

void doing_begin(City *city, Person *person, const Order *order);
/* One tick of an order that is running. Gives how they want to move, if they are free to. */
Stride doing_step(City *city, Person *person);

static inline bool person_is_busy(const Person *person) {
    return person->doing.outcome.state == ORDER_RUNNING;
}

/* Straight at the waypoint, and slower as the goal comes near. */
Vec3 velocity_towards(Vec3 from, Vec3 waypoint, Vec3 goal, float pace_mps);
