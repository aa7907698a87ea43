/* A town's land as grids of heights and colours, from the town's own down to very coarse ones. They
 * go on past its edges, as mountains or as sea. */
#pragma once

#include "game/sim/town/town.h"
#include "game/view/geometry/mesh.h"

/* Roads are drawn on the land up to this level, and so it is kept under them. */
enum { LAND_LEVELS = 4 };

typedef struct {
    const Town *town;
    int columns, rows;           /* of nodes, in the town's own grid */
    Color *colors;               /* of the land alone */
    Color *covered;              /* with yards and forecourts */
    float *heights[LAND_LEVELS]; /* laid out alike; each level uses every other node of the last */
} LandGrid;

/* Counted in LAND_CELL_M from the town's origin. It may lie outside the town. */
typedef struct {
    int column, row;
} LandNode;

LandGrid land_grid_make(const Town *town);
void land_grid_free(LandGrid *grid);

LandNode land_node_near(const LandGrid *grid, Vec3 position);
Vec3 land_point(const LandGrid *grid, LandNode node, int level);
/* With its normal and colour. */
Vertex land_vertex(const LandGrid *grid, LandNode node, int level);
Vertex water_vertex(const LandGrid *grid, LandNode node);
