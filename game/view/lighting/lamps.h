/* The lamps of a circuit's scenery. They never move, so their light is worked out once for each
 * vertex of the ground, and any number of them costs a frame nothing. */
#pragma once

#include "game/view/scene/packed_mesh.h"

typedef struct {
    Vec3 position;
    Vec3 color; /* times its brightness */
    float radius_m;
    bool hidden; /* it has no halo */
} PlacedLamp;

typedef GROWING(PlacedLamp) Lamps;

/* `night` is how far they are turned up. */
void lamps_add(Lamps *lamps, const Model *model, Pose pose, Vec3 scale, float night);

void lamps_append(Lamps *lamps, const Lamps *more, float night);

/* What falls on level ground there. */
Vec3 lamplight_at(const Lamps *lamps, Vec3 position);

void lamps_shine_on(const Lamps *lamps, PackedMesh *ground);
