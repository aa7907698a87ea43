/* From the driver's hands to the front wheels, and the help that keeps the nose pointing ahead. */
#include <stdlib.h>

#include "game/sim/components/vehicle_step.h"
#include "game/sim/units.h"

/* From the centre to full lock, and back, on a keyboard. Steering into a slide is twice as fast. */
#define KEY_STEER_IN_S 0.22f
#define KEY_STEER_OUT_S 0.1f
#define STICK_STEER_S 0.06f

/* The share of a slide that the front wheels follow by themselves, as caster makes real ones do. */
#define CASTER 0.7f
#define DRIFT_RAD 0.45f
#define HANDBRAKE_TURN_RAD 1.2f
#define DRIFT_FADE_S 0.35f

static float lock_rad(const Vehicle *vehicle, float speed_mps, float peak_slip) {
    const Car *car = vehicle_car(vehicle);
    float grip_mps2 = GRAVITY_MPS2 * car_grip_g(car, &vehicle->physics, speed_mps);
    float tightest_curvature = grip_mps2 / maxf(speed_mps * speed_mps, 1);
    return minf(car->max_turn_rad,
                vehicle->physics.wheelbase_m * tightest_curvature + 0.6f * peak_slip);
}

float vehicle_lock_rad(const Vehicle *vehicle, float speed_mps) {
    return lock_rad(vehicle, speed_mps, wheels_peak_slip(vehicle));
}

/* A key gives only nothing or everything, so any other value comes from a stick or a wheel. */
static float ramp_s(const Vehicle *vehicle, int input) {
    if (input != 0 && abs(input) < INPUT_FULL_STEER)
        return STICK_STEER_S;
    if (input == 0 || (float)input * vehicle->steer < 0)
        return KEY_STEER_OUT_S;
    bool countering = signf((float)input) * vehicle->slide_rad > 0.05f;
    return countering ? KEY_STEER_IN_S / 2 : KEY_STEER_IN_S;
}

/* The handbrake starts a drift, and it lasts while the driver keeps the power on and steers into
 * the corner. It fades slowly enough to be trimmed with taps on a key. */
static bool holds_drift(const VehicleStep *step) {
    const Vehicle *vehicle = step->vehicle;
    return vehicle->drift > 0 && vehicle->drivetrain.throttle > 0.3f &&
           vehicle->steer * vehicle->slide_rad < -0.7f * step->peak_slip;
}

static void follow_drift(const VehicleStep *step) {
    Vehicle *vehicle = step->vehicle;
    vehicle->drift = step->handbrake || holds_drift(step)
                         ? approachf(vehicle->drift, 1, 8 * TICK_S)
                         : approachf(vehicle->drift, 0, TICK_S / DRIFT_FADE_S);
}

void steering_turn(VehicleStep *step, int input) {
    Vehicle *vehicle = step->vehicle;
    float wanted = clampf((float)input / INPUT_FULL_STEER, -1, 1);
    vehicle->steer = approachf(vehicle->steer, wanted, TICK_S / ramp_s(vehicle, input));
    follow_drift(step);

    /* The lock is narrow at speed, so it has to swing round with a slide, or keys could never catch
     * one. Unassisted, the last part of the swing takes the driver's own counter-steer. */
    float turning_in = maxf(0, -vehicle->steer * signf(vehicle->slide_rad));
    float gripping_rad = lerpf(0.35f, 0.7f, turning_in) * step->peak_slip;
    float excess_rad = vehicle->slide_rad - clampf(vehicle->slide_rad, -gripping_rad, gripping_rad);
    float countering = maxf(0, vehicle->steer * signf(excess_rad));
    float followed = step->assisted ? 1 : lerpf(CASTER, 1, countering);
    float angle_rad = vehicle->steer * lock_rad(vehicle, step->speed_mps, step->peak_slip) +
                      followed * excess_rad * rampf(3, 9, step->speed_mps);
    step->steer_rad = clampf(angle_rad, -step->car->max_turn_rad, step->car->max_turn_rad);
}

static void turn_body(VehicleStep *step, Vec3 radps2) {
    Vec3 size = vehicle_inertia_box_m(step->vehicle), squares = vec3_mul(size, size);
    Vec3 inertia_kg_m2 =
        vec3_scale((Vec3){squares.y + squares.z, squares.x + squares.z, squares.x + squares.y},
                   step->car->mass_kg / 12);
    step->torque_nm = vec3_add(
        step->torque_nm, step_to_world(step, vec3_mul(step_to_local(step, radps2), inertia_kg_m2)));
}

/* How fast the slide grows: the turn of the car's path, less that of its nose. */
static float slide_radps(const VehicleStep *step) {
    Vec3 velocity = step->motion.velocity_mps;
    Vec3 acceleration =
        vec3_step(vec3_scale(step->force_n, 1 / step->car->mass_kg), VEC3_UP, -GRAVITY_MPS2);
    float path_radps = vec3_dot(vec3_cross(velocity, acceleration), step->up) /
                       maxf(vec3_dot(velocity, velocity), 1);
    return path_radps - vec3_dot(step->motion.spin_radps, step->up);
}

/* Stability control. It turns the car against any slide that will be wider than the driver has
 * asked for. It looks a moment ahead, so it also stops the swing back that follows a catch. */
static float restraint_radps2(const VehicleStep *step, float coming_rad) {
    const float STIFFNESS_PER_S2 = 26, MOST_RADPS2 = 9;
    float widest_rad = step->handbrake
                           ? lerpf(HANDBRAKE_TURN_RAD, DRIFT_RAD, rampf(10, 22, step->speed_mps))
                           : DRIFT_RAD;
    float allowed_rad = lerpf(1.1f * step->peak_slip, widest_rad, step->vehicle->drift);
    float excess_rad = coming_rad - clampf(coming_rad, -allowed_rad, allowed_rad);
    return clampf(STIFFNESS_PER_S2 * excess_rad, -MOST_RADPS2, MOST_RADPS2);
}

/* Keeps the tail out for a driver who is holding a drift, if the rear wheels are driven. */
static float encouragement_radps2(const VehicleStep *step, float coming_rad) {
    const float STIFFNESS_PER_S2 = 14, MOST_RADPS2 = 3;
    const Vehicle *vehicle = step->vehicle;
    if (step->car->drive == DRIVE_FRONT || !holds_drift(step))
        return 0;
    float wanted_rad =
        0.8f * DRIFT_RAD * vehicle->drift * fabsf(vehicle->steer) * vehicle->drivetrain.throttle;
    float short_rad = wanted_rad + signf(vehicle->steer) * coming_rad;
    return signf(vehicle->steer) * clampf(STIFFNESS_PER_S2 * short_rad, 0, MOST_RADPS2);
}

void steering_steady_slide(VehicleStep *step) {
    const float AHEAD_S = 0.25f, SWAY_DAMPING_PER_S = 3.5f;
    float growth_radps = slide_radps(step);
    /* Tyres damp a sway less the faster the car goes. This makes up for it, assisted or not. */
    float radps2 = SWAY_DAMPING_PER_S * growth_radps * rampf(12, 50, step->speed_mps);
    if (step->assisted) {
        float coming_rad = step->vehicle->slide_rad + AHEAD_S * growth_radps;
        radps2 += (restraint_radps2(step, coming_rad) + encouragement_radps2(step, coming_rad)) *
                  rampf(3, 10, step->speed_mps);
    }
    turn_body(step, vec3_scale(step->up, radps2));
}

void steering_keep_upright(VehicleStep *step) {
    const float FREE_LEAN_RAD = 0.09f, AHEAD_S = 0.15f, STIFFNESS_PER_S2 = 120;
    const WheelState *wheel = step->vehicle->wheels;
    while (!wheel->surface)
        wheel++;
    float lean_rad = vec3_dot(step->left, wheel->normal);
    float coming_rad = lean_rad + AHEAD_S * vec3_dot(step->motion.spin_radps, step->forward);
    float excess_rad = coming_rad - clampf(coming_rad, -FREE_LEAN_RAD, FREE_LEAN_RAD);
    turn_body(step, vec3_scale(step->forward, -STIFFNESS_PER_S2 * clampf(excess_rad, -0.2f, 0.2f)));
}

/* Turns a flying car to meet the ground ahead with all its wheels, and nose first. One that a crash
 * has already thrown on its side is left to tumble. */
void steering_level_flight(VehicleStep *step) {
    const float AHEAD_S = 0.4f, BELOW_M = 5, STIFFNESS_PER_S2 = 22, DAMPING_PER_S = 8;
    if (step->up.z < 0.5f)
        return;
    Vec3 velocity = step->motion.velocity_mps;
    Ray ray = {step->center,
               vec3_step(vec3_step(step->center, velocity, AHEAD_S), VEC3_UP, -BELOW_M)};
    physics_cast(step->world, &ray, 1, GROUP_GROUND);
    Vec3 landing_up = ray.hit && ray.normal.z > 0.8f ? ray.normal : VEC3_UP;
    Vec3 astray = vec3_cross(step->up, landing_up);
    if (step->speed_mps > 5)
        astray = vec3_step(astray, step->up, 0.4f * step->vehicle->slide_rad);
    turn_body(step, vec3_step(vec3_scale(astray, STIFFNESS_PER_S2), step->motion.spin_radps,
                              -DAMPING_PER_S));
}
