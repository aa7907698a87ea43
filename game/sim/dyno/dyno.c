#include "game/sim/dyno/dyno.h"

#include "common/memory.h"
#include "game/sim/dyno/dyno_pad.h"
#include "game/sim/units.h"

#define HUNDRED_KMH_MPS (100 / KMH_PER_MPS)
#define QUARTER_MILE_M 402.336f

enum { LONGEST_TICKS = 600 * TICKS_PER_SECOND, SETTLED_TICKS = 4 * TICKS_PER_SECOND };

/* A car whose wheels are out of true needs steering to go straight. */
static int8_t straight_ahead(const DynoPad *pad) {
    const BodyMotion *motion = &pad->chassis.motion;
    float astray = quat_rotate(motion->pose.rotation, VEC3_FORWARD).x + 0.3f * motion->spin_radps.z;
    return (int8_t)(clampf(-2 * astray, -1, 1) * INPUT_FULL_STEER);
}

/* Flat out until it has stopped gaining speed. */
static void accelerate(const Car *car, RoadTest *test) {
    AUTO(dyno_pad_free) DynoPad *pad = dyno_pad_new(car, NULL);
    float top_mps = 0, marked_mps = 0;
    int marked_tick = 0;
    while (pad->ticks < LONGEST_TICKS &&
           (pad->ticks < marked_tick + SETTLED_TICKS || test->quarter_mile_s == 0)) {
        dyno_pad_step(pad, (Input){straight_ahead(pad), INPUT_FULL_PEDAL});
        top_mps = maxf(top_mps, dyno_pad_speed_mps(pad));
        if (top_mps > marked_mps + 0.01f) {
            marked_mps = top_mps;
            marked_tick = pad->ticks;
        }
        if (test->zero_to_100_s == 0 && top_mps >= HUNDRED_KMH_MPS)
            test->zero_to_100_s = (float)pad->ticks * TICK_S;
        if (test->quarter_mile_s == 0 && vec3_length(pad->travel_m) >= QUARTER_MILE_M)
            test->quarter_mile_s = (float)pad->ticks * TICK_S;
    }
    test->top_speed_kmh = top_mps * KMH_PER_MPS;
}

static float brake(const Car *car) {
    AUTO(dyno_pad_free) DynoPad *pad = dyno_pad_new(car, NULL);
    dyno_pad_launch(pad, HUNDRED_KMH_MPS);
    /* Both pedals: the brake wins, and the gearbox does not take it as a wish to reverse. */
    while (pad->ticks < LONGEST_TICKS && vec3_length(pad->chassis.motion.velocity_mps) > 0.2f)
        dyno_pad_step(pad, (Input){straight_ahead(pad), 1, INPUT_FULL_PEDAL});
    return vec3_length(pad->travel_m);
}

static float corner(const Car *car) {
    AUTO(dyno_pad_free) DynoPad *pad = dyno_pad_new(car, NULL);
    dyno_pad_launch(pad, HUNDRED_KMH_MPS);
    float sum_mps = 0;
    while (pad->ticks < 2 * SETTLED_TICKS) {
        Vec3 before = pad->chassis.motion.velocity_mps;
        float throttle = clampf(HUNDRED_KMH_MPS - vec3_length(before), 0, 1);
        dyno_pad_step(pad, (Input){INPUT_FULL_STEER, (uint8_t)(throttle * INPUT_FULL_PEDAL)});
        if (pad->ticks > SETTLED_TICKS)
            sum_mps += vec3_cross(vec3_unit(before), pad->chassis.motion.velocity_mps).z;
    }
    return sum_mps / (SETTLED_TICKS * TICK_S) / GRAVITY_MPS2;
}

RoadTest dyno_road_test(const Car *car) {
    RoadTest test = {.braking_100_m = brake(car), .cornering_g = corner(car)};
    accelerate(car, &test);
    return test;
}
