/* How hard a car's engine pulls at the road in each gear. */
#pragma once

#include "game/sim/car/car.h"

enum { GEAR_NEUTRAL = -1, GEAR_REVERSE = 0 };

/* The engine's speed for each m/s at the driven wheels; 0 in neutral. */
float gearing_rpm_per_mps(const Car *car, const CarPhysics *physics, int gear);

/* The clutch slips to keep the engine in its stride until the wheels catch up. */
float gearing_engine_rpm(const Car *car, float wheel_rpm, float throttle);

/* At full throttle, with no limiter. */
float gearing_pull_n(const Car *car, const CarPhysics *physics, int gear, float speed_mps);

/* Where the next gear starts to pull harder, or else just short of the limiter. */
float gearing_find_upshift_mps(const Car *car, const CarPhysics *physics, int gear);

/* The gear that an automatic gearbox is in, on its way up to this speed. */
int gearing_best_gear(const Car *car, const CarPhysics *physics, float speed_mps);
