/* The road as it is seen: surface, markings, kerbs, run-off, barriers, signs, bridges and the bank
 * behind them. */
#pragma once

#include "game/view/geometry/mesh.h"
#include "game/view/geometry/road_plan.h"

/* Adds the stations from `first` up to `end`. */
void road_mesh_build(const RoadPlan *plan, int first, int end, RoadDetail detail, Mesh *mesh);
