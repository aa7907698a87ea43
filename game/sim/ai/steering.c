#include "game/sim/ai/steering.h"

#include "game/sim/units.h"

#define SPEED_GAIN_PER_S 7.0f
/* Steering beyond the arc's own angle: for the tyres' slip at full grip, for pressing on to the
 * very limit, and for each rad/s by which the car turns too slowly. */
#define UNDERSTEER_RAD 0.06f
#define AT_THE_LIMIT_RAD 0.04f
#define YAW_GAIN_S 0.16f
/* In shares of the grip. An arc is only asked for, so the car may hold a little over 1. */
#define NO_GRIP_TO_SPARE 1.2f
#define MOST_ASKED 1.3f
/* Below this the direction of travel says less than the nose does. */
#define WALKING_MPS 6.0f

CarLimits limits_underfoot(const Vehicle *vehicle, const Body *body) {
    const Car *car = vehicle_car(vehicle);
    const Material *worst = NULL;
    for (int i = 0; i < car->wheels.count; i++) {
        const Material *surface = vehicle->wheels[i].surface;
        if (surface && (!worst || surface->grip < worst->grip))
            worst = surface;
    }
    return car_limits(car, &vehicle->physics, worst, vec3_length(body->velocity_mps));
}

Seat seat_in(const Vehicle *vehicle, const Body *body, Pose pose, CarLimits limits) {
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    return (Seat){vehicle,
                  pose_to_world(pose, body->center),
                  nose,
                  body->velocity_mps,
                  vec3_dot(body->velocity_mps, nose),
                  body->spin_radps.z,
                  limits};
}

/* How far ahead along `heading` the target is, and how far to its left, seen from above. */
static Vec2 seen_along(const Seat *seat, Vec3 heading, Vec3 target) {
    Vec3 away = vec3_sub(target, seat->center);
    float length = maxf(sqrtf(heading.x * heading.x + heading.y * heading.y), 1e-3f);
    return (Vec2){(away.x * heading.x + away.y * heading.y) / length,
                  (away.y * heading.x - away.x * heading.y) / length};
}

float seat_bearing_rad(const Seat *seat, Vec3 target) {
    Vec2 seen = seen_along(seat, seat->nose, target);
    return atan2f(seen.y, seen.x);
}

float seat_curvature_to(const Seat *seat, Vec3 target) {
    Vec3 heading = vec3_step(vec3_scale(seat->nose, maxf(WALKING_MPS - seat->speed_mps, 0)),
                             seat->velocity_mps, seat->speed_mps > 0 ? 1.0f : 0.0f);
    Vec2 seen = seen_along(seat, heading, target);
    float squared_m2 = maxf(seen.x * seen.x + seen.y * seen.y, 1);
    return seen.x > 0 ? 2 * seen.y / squared_m2 : 2 * signf(seen.y) / sqrtf(squared_m2);
}

float seat_grip_used(const Seat *seat, float curvature) {
    return fabsf(curvature) * seat->speed_mps * seat->speed_mps / seat->limits.corner;
}

float seat_gain_for(const Seat *seat, SpeedGoal goal) {
    return goal.change_mps2 + SPEED_GAIN_PER_S * (goal.speed_mps - seat->speed_mps);
}

float steering_for(const Seat *seat, float curvature) {
    if (seat->vehicle->air_ticks > 0)
        return 0;
    float used = seat_grip_used(seat, curvature);
    float possible = curvature / maxf(used / MOST_ASKED, 1);
    float yaw_error_radps = possible * seat->speed_mps - seat->yaw_radps;
    float slip_rad =
        UNDERSTEER_RAD * minf(used, 1) + AT_THE_LIMIT_RAD * rampf(0.8f, MOST_ASKED, used);
    float angle_rad = seat->vehicle->physics.wheelbase_m * possible + slip_rad * signf(curvature) +
                      YAW_GAIN_S * yaw_error_radps;
    return clampf(angle_rad / vehicle_lock_rad(seat->vehicle, seat->speed_mps), -1, 1);
}

float pedal_for(const Seat *seat, float gain_mps2, float curvature) {
    const CarLimits *limits = &seat->limits;
    float used = seat_grip_used(seat, curvature) / NO_GRIP_TO_SPARE;
    float spare = sqrtf(maxf(1 - used * used, 0));
    float push_mps2 = gain_mps2 + limits->resistance + GRAVITY_MPS2 * seat->nose.z;
    if (push_mps2 >= 0) {
        float engine_mps2 = maxf(limits->engine, 0.1f);
        float most = clampf(maxf(spare, 0.15f) * limits->corner / engine_mps2, spare, 1);
        return minf(push_mps2 / engine_mps2, most);
    }
    float brake_mps2 = minf(-push_mps2, NO_GRIP_TO_SPARE * limits->brake * maxf(spare, 0.5f));
    return -minf(brake_mps2 / (vehicle_car(seat->vehicle)->brakes * BRAKES_MPS2), 1);
}

Controls controls_for(float steering, float pedal) {
    return (Controls){.steer = (int32_t)floorf(steering * INPUT_FULL_STEER + 0.5f),
                      .throttle = (int32_t)(maxf(pedal, 0) * INPUT_FULL_PEDAL),
                      .brake = (int32_t)(maxf(-pedal, 0) * INPUT_FULL_PEDAL)};
}
