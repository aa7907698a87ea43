/* Where something that the server moves is now, from where it was a moment ago; and how the jump is
 * hidden when newer word comes. */
#pragma once

#include "game/engine/physics/physics.h"

/* What is left of past corrections. {0} has none. */
typedef struct {
    Vec3 offset_m, turn_rad;
} Smoothing;

/* The truth has changed from `was` to `is`, and what is shown is not to move. A respawn is too far
 * for that, and is shown at once. */
void smoothing_absorb(Smoothing *smoothing, Pose was, Pose is);
/* One tick nearer to the truth. */
Pose smoothing_show(Smoothing *smoothing, Pose truth);

typedef struct {
    int tick;
    BodyMotion motion;
    Vec3 gain_mps2; /* between the last two samples */
    Smoothing smoothing;
} Reckoning;

/* The server's word for `tick` has come at `now`. */
void reckoning_take(Reckoning *reckoning, const BodyMotion *motion, int tick, int now);
/* Without the smoothing. */
BodyMotion reckoning_at(const Reckoning *reckoning, int tick);
