/* All of a circuit that never moves, in pieces that can be culled. */
#pragma once

#include "game/view/geometry/scenery.h"
#include "game/view/gl/resources.h"

typedef struct {
    GpuMesh near, far; /* `far` is empty where `near` serves at any distance */
} Patch;

typedef struct {
    GROWING(Patch) patches;
    Scenery scenery;
} Landscape;

void landscape_build(Landscape *landscape, const Course *course);
void landscape_free(Landscape *landscape);
