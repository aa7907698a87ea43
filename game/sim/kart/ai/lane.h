/* Where across the road to be: clear of threats, then over pick-ups, then round other karts. */
#pragma once

#include "game/sim/kart/ai/cockpit.h"

/* Sets the pilot's `aim_m` and `prize`. `ahead` is where it is looking. */
void pilot_choose_lane(const Cockpit *cockpit, const Station *ahead);
