/* One car through one tick: what the vehicle's files share. */
#pragma once

#include "game/sim/components/vehicle.h"

typedef struct {
    const Car *car;
    Vehicle *vehicle;
    const Physics *world;
    BodyMotion motion;
    Vec3 center, forward, left, up;
    float speed_mps; /* along its nose */
    float peak_slip; /* of a front tyre, on the ground under the car */
    float steer_rad;
    bool handbrake, assisted;
    DriveDemand demand;
    Vec3 force_n, torque_nm;
} VehicleStep;

/* A direction in the car's own frame, in the world's. */
static inline Vec3 step_to_world(const VehicleStep *step, Vec3 local) {
    return vec3_step(vec3_step(vec3_scale(step->left, local.x), step->forward, -local.y), step->up,
                     local.z);
}

static inline Vec3 step_to_local(const VehicleStep *step, Vec3 world) {
    return (Vec3){vec3_dot(world, step->left), -vec3_dot(world, step->forward),
                  vec3_dot(world, step->up)};
}

/* In vehicle_wheels.c. */
float wheels_peak_slip(const Vehicle *vehicle);
/* How much faster than the road the driven wheels turn, past what gripping takes. */
float wheels_spin_mps(const VehicleStep *step);
/* Returns how many wheels touch it. */
int wheels_find_ground(VehicleStep *step);
void wheels_push(VehicleStep *step);

/* In vehicle_steering.c. */
void steering_turn(VehicleStep *step, int input);
void steering_steady_slide(VehicleStep *step);
/* Brings down a car that has lifted some of its wheels, but not all, and is leaning over. */
void steering_keep_upright(VehicleStep *step);
void steering_level_flight(VehicleStep *step);
