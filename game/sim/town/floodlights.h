/* The floodlights round a raceway: where they stand, for the ground and for the view. */
#pragma once

#include "game/sim/town/town.h"

/* None, unless the road is a raceway. */
int floodlight_count(const TownRoad *road);
/* At its foot, and facing the road. */
Pose floodlight_pose(const Town *town, const TownRoad *road, int index);
