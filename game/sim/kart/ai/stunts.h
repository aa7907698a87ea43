/* The hop button: drifts round corners, tricks in the air, and hops over what lies low. */
#pragma once

#include "game/sim/kart/ai/cockpit.h"

/* Whether to hold the button in this tick. `turn` is the rate that it wants, against full lock. */
bool pilot_holds_hop(const Cockpit *cockpit, float turn);
