/* The land around a circuit, as right-angled triangles that halve as they near the road. It is only
 * ever seen, never driven on. */
#pragma once

#include "game/view/geometry/road_plan.h"
#include "game/view/geometry/terrain_form.h"

enum { TERRAIN_CELLS = 512 };

typedef enum { TERRAIN_NEAR, TERRAIN_FAR } TerrainDetail;

typedef struct {
    int x, y;
} GridPoint;

/* A corner of some triangles. */
typedef struct {
    Vec3 position;
    float clearance_m, inland_m;
    float ceiling_z; /* any higher, and it would lift the land through the road */
    float light;     /* how much of the sky it sees */
    NearStations near;
    bool levelled, seen_from_far;
} TerrainNode;

/* A square that is drawn or left out as one. */
typedef struct {
    GridPoint middle;
    int half;
} TerrainChunk;

typedef struct {
    Landform form;
    RoadPlan roads[1 + MAX_BRANCHES]; /* by route */
    Vec3 origin;
    float cell_m;
    int32_t *slots; /* for each grid point, 1 + the index of its node, or 0 */
    GROWING(TerrainNode) nodes;
    GROWING(TerrainChunk) chunks;
} Terrain;

void terrain_build(const Course *course, Terrain *terrain);
void terrain_free(Terrain *terrain);

typedef struct {
    Vec3 position, normal;
    float clearance_m; /* from the nearest barrier; negative on the circuit */
    float road_z;      /* the height of that road */
    bool wet;          /* in the water, or too near it to stand on */
    bool deep;         /* enough to float on */
} GroundSpot;

/* Where something at this x and y would stand, the road's shelf and bank included. */
GroundSpot terrain_spot(const Terrain *terrain, Vec3 position);
/* Of the land alone. */
float terrain_height(const Terrain *terrain, Vec3 position);

/* Brings the triangle under `position` to its height, as far as the road and the water allow. What
 * has been levelled stays as it is. */
void terrain_level(Terrain *terrain, Vec3 position);
/* Darkens the ground for something that covers this much of it. */
void terrain_shade(Terrain *terrain, Vec3 position, float area_m2);
/* Chooses what the far meshes keep. For when the ground has stopped changing. */
void terrain_finish(Terrain *terrain);

/* The corners run anticlockwise. */
typedef void FacetVisitor(void *context, const TerrainNode *const *corners);
void terrain_visit(const Terrain *terrain, size_t chunk, TerrainDetail detail, FacetVisitor *visit,
                   void *context);
