/* Boxes, lathes, extrusions and lofts as faces, in the shape's own frame. */
#pragma once

#include "game/view/geometry/mesh.h"

/* Adds one part to an empty mesh. `detail` scales the number of segments in round things. */
void solid_build(const Shape *shape, float detail, Mesh *mesh);
