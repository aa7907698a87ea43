/* From a model's coachwork to its triangles. */
#pragma once

#include "game/view/geometry/mesh.h"

/* Adds the shape's body, with its dents if the mesh has morphs. A `rigid` one is in one piece. */
void body_mesh_add(const Model *model, const Shape *shape, int level, float detail, bool rigid,
                   Mesh *mesh);
