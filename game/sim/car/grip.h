/* The rules of grip that the simulation drives by and that car_limits plans by. */
#pragma once

#include "game/engine/defs/material.h"
#include "game/sim/car/car.h"

static const Material DRY_ASPHALT = {.grip = 1, .rolling_drag = 0.012f};

/* Rubber gives less for each newton as it is pressed harder, so weight transfer costs grip.
 * `pressed` is its load against that at rest. */
static inline float tyre_load_factor(float pressed) {
    return 1 - 0.06f * clampf(pressed - 1, -1, 3);
}

/* The share of its grip that a wheel keeps in a full slide on a hard road. */
static inline float wheel_slide_grip(const Car *car, const CarWheel *wheel) {
    return minf(0.68f + 0.36f * wheel->drift_grip / car->grip, 1);
}

/* The share of a tyre's grip that ABS lets the brakes use. */
static inline float car_abs_grip_share(const Car *car) {
    return 1 - minf(2 * car->abs, 0.4f);
}

static inline float car_front_drive_share(const Car *car) {
    return car->drive == DRIVE_FRONT ? 1 : car->drive == DRIVE_ALL ? 0.4f : 0;
}

/* As a share of a wheel's load. It fades at a crawl, so that no soft ground can trap a car. */
static inline float surface_drag(const Material *surface, float speed_mps) {
    return surface->rolling_drag * rampf(0, 6, fabsf(speed_mps));
}
