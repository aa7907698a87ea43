/* The land around a circuit: level with the road beside it, rising to hills and falling to the sea.
 * It is only ever seen, never driven on. */
#pragma once

#include "game/sim/course.h"
#include "game/view/geometry/mesh.h"

typedef GROWING(float) GridLines;

/* A grid whose cells grow from the circuit out to the skyline. */
typedef struct {
    const Course *course;
    GridLines xs, ys;
    float *heights;
    float cell_m; /* near the road */
    Vec3 seaward;
    float coast_m; /* along `seaward` */
} Terrain;

void terrain_build(const Course *course, Terrain *terrain);
void terrain_free(Terrain *terrain);

typedef struct {
    Vec3 position, normal;
    float clearance_m; /* from the nearest barrier; negative on the circuit */
} GroundSpot;

/* Where something at this x and y would stand, the road's shelf and bank included. */
GroundSpot terrain_spot(const Terrain *terrain, Vec3 position);

/* Adds a square of `size` cells, or as much of it as there is, with any water over it. */
void terrain_mesh_build(const Terrain *terrain, int column, int row, int size, Mesh *mesh);
