/* How high the nearby buildings rise all round the eye, and so what they hide. In a street that is
 * most of the town. */
#pragma once

#include "game/sim/town/town.h"

/* A gap between two buildings that is narrower than one of these may be missed. */
enum { SKYLINE_BEARINGS = 2048 };

typedef struct {
    Vec3 eye;
    /* Of the wall that rises most steeply on each bearing; a slope of 0 means there is none. */
    float slopes[SKYLINE_BEARINGS], distances_m[SKYLINE_BEARINGS];
} Skyline;

/* Takes in the structure's `core`, if it has one. */
void skyline_raise(Skyline *skyline, const Structure *structure);

/* Whether all of an upright cylinder is behind the walls. `top` is the middle of its top. */
bool skyline_hides(const Skyline *skyline, Vec3 top, float radius_m);
