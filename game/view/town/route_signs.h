/* What shows the way round a street race: a gantry and a line at the start, an arch at each gate,
 * arrows on the road, and boards round the corners. */
#pragma once

#include "game/view/geometry/scenery.h"

/* A sign whose model is missing from the assets is left out. */
void route_signs_place(const Assets *assets, const Course *course, Scenery *scenery);
