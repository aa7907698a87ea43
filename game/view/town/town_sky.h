/* The sky of a town, whose hours go by. */
#pragma once

#include "game/sim/scenery/sky.h"

/* Nothing in it jumps from one moment to the next: the sun sets before the moon rises. */
Sky town_sky_at(float hour);

/* How far the clouds have drifted round by then. They are back in place after a day. */
float town_cloud_turn_rad(float hour);
