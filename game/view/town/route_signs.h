/* What shows the way round a street race: a gantry at the start, arches at the gates, and arrows
 * at the corners. */
#pragma once

#include "game/sim/course.h"
#include "game/view/town/sights.h"

void route_signs_place(const Assets *assets, const Course *course, Sights *sights);
