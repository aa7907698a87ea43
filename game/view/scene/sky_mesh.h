/* The sky as triangles around the camera: a dome, stars, the sun or moon, and clouds. They go
 * through the same program as everything solid, which paints the dome's gradient. */
#pragma once

#include "game/sim/scenery/sky.h"
#include "game/view/geometry/mesh.h"

#define MOON_FROM_NIGHT 0.8f

Vec3 sky_sunward(const Sky *sky);

/* `mesh` must be empty. Its triangles are to be drawn in their order, each over the last. */
void sky_mesh_build(const Sky *sky, Mesh *mesh);
/* Likewise, but the clouds are the same ones wherever the sun is, turned this far round. */
void sky_mesh_build_adrift(const Sky *sky, float turn_rad, Mesh *mesh);
