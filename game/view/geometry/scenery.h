/* Where a track's fixed models stand: those that it places, and its groves. */
#pragma once

#include "game/view/geometry/terrain.h"

typedef struct {
    const Model *model;
    Pose pose;
    float scale;
    Vec3 ground_normal; /* zero where it should cast no shadow */
} Fixture;

typedef GROWING(Fixture) Scenery;

void scenery_place(const Terrain *terrain, Scenery *scenery);
