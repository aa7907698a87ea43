/* A town's ground as triangles: a chunk as it is, or a wide square of it as seen from far off. */
#pragma once

#include "game/view/town/land_grid.h"

enum { TILE_CELLS = 8 };

/* A square of TILE_CELLS cells each way. At level 0 it is a chunk, and each level doubles it. */
typedef struct {
    LandNode first;
    int level;
} TileArea;

/* A `fine` one has vertices close enough together to show pools of lamplight. */
void chunk_mesh_build(const LandGrid *grid, int chunk, bool fine, Mesh *mesh);
/* For a level above 0. */
void far_mesh_build(const LandGrid *grid, TileArea area, Mesh *mesh);
void water_mesh_build(const LandGrid *grid, TileArea area, Mesh *mesh);

/* Keeps the corners' normals, and lays the material's texture over it from above. With no material
 * it is plain. */
void ground_add_face(Mesh *mesh, const Material *material, const Vertex *corners, int count);
