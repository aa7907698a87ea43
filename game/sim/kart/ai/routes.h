/* Which way to go at a fork: by the wheels that it has or can still pick up, and by the crowd. */
#pragma once

#include "game/sim/kart/ai/cockpit.h"

/* Sets the pilot's `route` and `wheels`. */
void pilot_choose_route(const Cockpit *cockpit);
