/* Paints a town's own triangles from above, so that the map cannot differ from the streets. */
#pragma once

#include "game/sim/town/town.h"
#include "game/view/geometry/mesh.h"

/* Rows run from the south. Its rim is one colour, which goes on for ever. */
typedef struct {
    ScreenColor *pixels; /* for the caller to free */
    int width, height;
    Vec2 origin;
    float pixel_m;
} ChartImage;

ChartImage chart_paint(const Town *town);
