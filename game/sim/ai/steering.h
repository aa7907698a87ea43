/* Working a car's controls to reach a point at a speed. It knows nothing of courses or races. */
#pragma once

#include "game/sim/car/car_limits.h"
#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"

/* What a driver feels of the car in one tick. */
typedef struct {
    const Vehicle *vehicle;
    Vec3 center, nose, velocity_mps;
    float speed_mps; /* along the nose */
    float yaw_radps;
    CarLimits limits;
} Seat;

/* At the body's speed, on the ground that is under the wheels. They cost more than all the rest and
 * change slowly, so a driver keeps them for a few ticks. */
CarLimits limits_underfoot(const Vehicle *vehicle, const Body *body);
Seat seat_in(const Vehicle *vehicle, const Body *body, Pose pose, CarLimits limits);

/* From the nose to the target, seen from above; positive to the left. */
float seat_bearing_rad(const Seat *seat, Vec3 target);
/* Of the arc that leaves in the direction of travel and passes through the target. */
float seat_curvature_to(const Seat *seat, Vec3 target);
/* The share of the tyres' grip that such an arc takes. */
float seat_grip_used(const Seat *seat, float curvature);

typedef struct {
    float speed_mps;
    float change_mps2; /* how that speed is itself changing */
} SpeedGoal;

/* The acceleration that closes on the goal. Of several goals, the least of these meets all. */
float seat_gain_for(const Seat *seat, SpeedGoal goal);

/* From -1, full right, to 1, full left. */
float steering_for(const Seat *seat, float curvature);
/* From -1, full brake, to 1, full throttle. Steering along the arc has first call on the grip. */
float pedal_for(const Seat *seat, float gain_mps2, float curvature);
Controls controls_for(float steering, float pedal);
