/* Where a track's fixed models stand: those that it places by hand, its rows and its groves. */
#pragma once

#include "game/view/geometry/mesh.h"
#include "game/view/geometry/terrain.h"

enum { START_LIGHTS = 3 };

typedef enum { FOOTING_GROUND, FOOTING_WATER, FOOTING_ARCH, FOOTING_AIR } Footing;

typedef struct {
    const Model *model;
    Pose pose;
    Vec3 scale;
    Vec3 ground_normal; /* zero where it should cast no shadow */
    Color paint;
    float reach;     /* scales the distances at which it coarsens and vanishes */
    int start_light; /* from 1, in the order in which they come on, or 0 */
    Footing footing;
} Fixture;

typedef GROWING(Fixture) Scenery;

/* It levels and shades the ground, so the terrain's meshes are built afterwards. */
void scenery_place(Terrain *terrain, Scenery *scenery);

/* Its main paint at a time in the race, which is negative in the countdown. */
Color fixture_paint(const Fixture *fixture, int time_ms);
