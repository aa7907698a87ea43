/* The land and the water as they are seen, one of the terrain's chunks at a time. */
#pragma once

#include "game/view/geometry/mesh.h"
#include "game/view/geometry/terrain.h"

/* Either mesh may come out empty. */
void terrain_mesh_build(const Terrain *terrain, size_t chunk, TerrainDetail detail, Mesh *mesh);
void terrain_water_build(const Terrain *terrain, size_t chunk, Mesh *mesh);
