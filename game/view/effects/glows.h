/* Light and shade that are painted on, for far less than working them out would cost: the patch
 * under a thing, the halo of a lamp, and the pool that headlights throw on the road. */
#pragma once

#include "game/view/cameras/camera.h"
#include "game/view/effects/quad.h"
#include "game/view/lighting/lamps.h"
#include "game/view/lighting/lights.h"

typedef struct {
    Vec3 center, size_m;
    Quat rotation;
    Vec3 ground, ground_normal;
    Color color;
} ShadowCaster;

/* A soft patch the size of the footprint. It is pushed away from `sunward`, unless that is zero. */
void shadow_patch_add(Quads *quads, const ShadowCaster *caster, Vec3 sunward, float distance_m);

void halos_add(Quads *quads, const Lamps *lamps, const Camera *camera, float reach_m);

/* `course` is the route that the car is on. With none, the road goes on as it is under the car. */
void beam_pool_add(Quads *quads, const PointLight *beam, const Course *course, const CarStatus *car,
                   float opacity);
