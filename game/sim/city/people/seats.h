/* Where a car's seats and doors are, by its size alone, and who has them. */
#pragma once

#include "game/sim/city/people/crowd.h"
#include "game/sim/components/look.h"

/* 1 on the left and -1 on the right. */
static inline float seat_side(SeatName seat) {
    return seat == SEAT_DRIVER || seat == SEAT_REAR_LEFT ? 1 : -1;
}

/* In the car's frame: the floor under someone who sits there. */
Vec3 seat_floor(const City *city, CarSeat seat);

typedef struct {
    float side;
    Vec3 at; /* on the ground */
    bool clear;
} Doorstep;

/* The seat's own if one can stand there, and otherwise the other if one can stand there. */
Doorstep seat_best_doorstep(const City *city, CarSeat seat);

/* Whoever is in it, or is on their way in or out through the door; otherwise NULL. */
Person *seat_holder(const City *city, CarSeat seat);
bool car_is_driven_by_traffic(const City *city, Entity car);
/* Whether traffic drives the car, with nobody in particular at the wheel. */
bool car_has_unnamed_driver(const City *city, Entity car);
/* What that driver looks like follows from the car alone. */
static inline uint32_t unnamed_driver_whim(Entity car) {
    return entity_whim(car) | 1;
}

/* Turns SEAT_ANY_PASSENGER into a seat. False if the car has no such seat, or none that is free. */
bool seat_settle(const City *city, CarSeat *seat);

Pose car_pose(const City *city, Entity car);
float car_speed_mps(const City *city, Entity car);
