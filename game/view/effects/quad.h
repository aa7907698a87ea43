/* What everything see-through is made of. A texture is stretched over the four corners. */
#pragma once

#include "game/view/geometry/mesh.h"

typedef struct {
    Vec3 position;
    ScreenColor color;
} QuadCorner;

typedef struct {
    QuadCorner corners[4];
} Quad;

typedef GROWING(Quad) Quads;

/* `across` and `along` run from its middle to its right side and to its top. */
static inline Quad quad_about(Vec3 middle, Vec3 across, Vec3 along, ScreenColor color) {
    Vec3 bottom = vec3_sub(middle, along), top = vec3_add(middle, along);
    return (Quad){{{vec3_sub(bottom, across), color},
                   {vec3_add(bottom, across), color},
                   {vec3_add(top, across), color},
                   {vec3_sub(top, across), color}}};
}
