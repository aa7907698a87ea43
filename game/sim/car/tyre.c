#include "game/sim/car/tyre.h"

#include "game/engine/vec.h"
#include "game/sim/units.h"

/* Slip is a ratio of speeds, which means nothing at rest. Below this the tyre acts as a damper. */
#define CRAWL_MPS 3.0f
/* A wheel's inertia, as a share of the mass that it carries. */
#define WHEEL_INERTIA 0.06f

/* The slip curve rises to 1 at a slip of 1, then falls gently to the sliding grip. This is the
 * curve divided by the slip, which stays finite at 0. */
static float grip_per_slip(const Tyre *tyre, float slip) {
    return slip < 1 ? 2 - slip : lerpf(1, tyre->slide_grip, smooth_rampf(1, 5, slip)) / slip;
}

static float combined(float along, float across) {
    return sqrtf(along * along + across * across);
}

static float most_slip(SlipLimit limit, float across) {
    if (limit.straight == 0)
        return INFINITY;
    return maxf(limit.straight * sqrtf(maxf(0, 1 - across * across)),
                limit.cornering * fabsf(across));
}

/* Implicit in the road's pull, which at low speed is far too stiff for one tick. */
static float turn_wheel(const Tyre *tyre, float along_mps, float slip_mps, float road_ns_per_m) {
    float inertia_ns_per_m = WHEEL_INERTIA * tyre->carried_kg / TICK_S;
    float mps_per_n = 1 / (inertia_ns_per_m + road_ns_per_m);
    float unbraked_mps = (inertia_ns_per_m * slip_mps + tyre->drive_n) * mps_per_n;
    return approachf(unbraked_mps, -along_mps, tyre->brake_n * mps_per_n);
}

TyreForce tyre_step(const Tyre *tyre, float along_mps, float across_mps, float *slip_mps) {
    float peak_mps = tyre->peak_slip * maxf(fabsf(along_mps), CRAWL_MPS), per_mps = 1 / peak_mps;
    float across = across_mps * per_mps;
    /* A force that would more than stop the sliding within a tick only makes the car shake. */
    float stiffest_ns_per_m = 0.6f * tyre->carried_kg / TICK_S;

    float before = combined(*slip_mps * per_mps, across);
    float road_ns_per_m =
        minf(tyre->grip_n * per_mps * grip_per_slip(tyre, before), stiffest_ns_per_m);
    float free_mps = turn_wheel(tyre, along_mps, *slip_mps, road_ns_per_m);
    SlipLimit limit = tyre->brake_n > fabsf(tyre->drive_n) ? tyre->braking : tyre->driving;
    float most_mps = most_slip(limit, across) * peak_mps;
    *slip_mps = clampf(free_mps, -most_mps, most_mps);

    float slip = combined(*slip_mps * per_mps, across);
    road_ns_per_m = minf(tyre->grip_n * per_mps * grip_per_slip(tyre, slip), stiffest_ns_per_m);
    return (TyreForce){road_ns_per_m * *slip_mps, -road_ns_per_m * across_mps,
                       rampf(0.95f, 3, slip) * rampf(0.5f, 3, slip * peak_mps)};
}
