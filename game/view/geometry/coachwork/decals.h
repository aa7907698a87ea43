/* Lights, grilles and liveries: outlines that are cast on a car's skin and take its shape. */
#pragma once

#include "game/view/geometry/coachwork/scrap.h"

/* A triangle of the mesh that decals can land on. */
typedef struct {
    uint32_t corners[3];
    int joint;
    bool glass;
} Facet;

typedef struct {
    Mesh *mesh;
    GROWING(Facet) facets;
    float middle_y;      /* a decal from the front stops here, as does one from the rear */
    int reversing_joint; /* with NO_JOINT, reversing lights are left out */
    int disc_corners;
} DecalTarget;

void decal_cast(const Decal *decal, const DecalTarget *target);
