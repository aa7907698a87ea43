/* When to use an item or an ability. It goes by what a power does, so it can use a player's own. */
#pragma once

#include "game/sim/kart/ai/cockpit.h"

typedef enum { USE_NOT_YET, USE_NOW, USE_BACKWARDS } PowerUse;

/* `held_s` is how long the power has been ready. */
PowerUse pilot_use_of(const Cockpit *cockpit, const Power *power, float held_s);
