/* The road as it is seen: surface, markings, kerbs, run-off, barriers and the bank behind them. */
#pragma once

#include "game/sim/course.h"
#include "game/view/geometry/mesh.h"

/* Behind a barrier the ground stays level for a shelf, then a bank falls to meet the land. */
#define SHELF_WIDTH_M 5.0f
#define BANK_WIDTH_M 9.0f
#define BANK_DROP_M 3.5f

/* Adds the stations from `first` up to `end`. A `stride` of 2 or 4 makes it coarser. */
void road_mesh_build(const Course *course, int first, int end, int stride, Mesh *mesh);
