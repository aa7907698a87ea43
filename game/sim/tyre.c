#include "game/sim/tyre.h"

#include "game/engine/vec.h"
#include "game/sim/version.h"

/* Slip is a ratio of speeds, which means nothing at rest. Below this the tyre acts as a damper. */
#define CRAWL_MPS 3.0f
/* Traction control and ABS leave cornering this share of what it wants before they take any. */
#define CORNERING_FIRST 0.9f

/* A force that would more than stop the sliding within a tick only makes the car shake. */
static float stopping_force_n(const Tyre *tyre, float speed_mps) {
    return 0.6f * tyre->carried_kg * fabsf(speed_mps) / TICK_S;
}

static TyreForce locked_force(const Tyre *tyre, float along_mps, float across_mps) {
    float speed_mps = maxf(sqrtf(along_mps * along_mps + across_mps * across_mps), 1e-4f);
    float force_n =
        minf(0.85f * tyre->slide_grip * tyre->grip_n, stopping_force_n(tyre, speed_mps));
    return (TyreForce){-force_n * along_mps / speed_mps, -force_n * across_mps / speed_mps,
                       rampf(1, 8, speed_mps)};
}

/* Rises to 1 at the peak slip, then falls gently to the sliding grip. */
static float slip_curve(const Tyre *tyre, float slip) {
    return slip < 1 ? slip * (2 - slip) : lerpf(1, tyre->slide_grip, smooth_rampf(1, 5, slip));
}

TyreForce tyre_force(const Tyre *tyre, float along_mps, float across_mps) {
    float brake_n = minf(tyre->brake_n, stopping_force_n(tyre, along_mps));
    if (tyre->locked || (tyre->abs == 0 && brake_n > tyre->grip_n))
        return locked_force(tyre, along_mps, across_mps);

    float slip = fabsf(across_mps) / maxf(fabsf(along_mps), CRAWL_MPS) / TYRE_PEAK_SLIP;
    float cornering = slip_curve(tyre, slip), reserved = CORNERING_FIRST * cornering;
    float wanted_n = tyre->drive_n - signf(along_mps) * brake_n;
    float limit_n = tyre->grip_n * sqrtf(1 - reserved * reserved);
    if (brake_n > fabsf(tyre->drive_n))
        limit_n *= 1 - minf(2 * tyre->abs, 0.4f);
    float along_n = clampf(wanted_n, -limit_n, limit_n);

    float spare_n = sqrtf(maxf(0, tyre->grip_n * tyre->grip_n - along_n * along_n));
    float across_n =
        minf(minf(cornering * tyre->grip_n, spare_n), stopping_force_n(tyre, across_mps));
    float scrub = rampf(0.9f, 2.6f, slip) * rampf(0.5f, 3, fabsf(across_mps));
    float overload = 0.5f * rampf(1.1f, 2.2f, fabsf(wanted_n) / maxf(tyre->grip_n, 1));
    return (TyreForce){along_n, -signf(across_mps) * across_n, maxf(scrub, overload)};
}
