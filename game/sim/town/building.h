/* Something that stands in a town and never moves: a house, a tree, a stunt ramp. Its model is only
 * seen; the room that it takes and what is solid of it are given here. It faces -y. */
#pragma once

#include "game/engine/vec.h"
#include "game/sim/scenery/land_kit.h"

typedef enum { SOLID_BOX, SOLID_RAMP, SOLID_STAIRS } SolidShape;

typedef struct {
    int32_t shape;
    Vec3 at, size_m;
    float turn_deg;
    Color color;
} Solid;

typedef struct {
    Asset asset;
    Vec3 size_m;
    LIST(Solid) solids;
    bool hollow;
    Ref material;
    Range stretch;
    float slope_m;
    Ref model;
    Vec3 model_scale;
    float model_turn_deg;
    Palette colors, secondaries;
} Building;

extern const AssetKind BUILDING_KIND;
