/* What stands on a highway's central barrier, where nothing can hit it: lamps, signs, and the
 * pylons of its long bridges. */
#pragma once

#include "common/memory.h"
#include "game/sim/town/town.h"

typedef GROWING(Structure) Structures;

/* One whose model is missing from the assets has none. */
void highway_furnish(const Assets *assets, const Town *town, Structures *furniture);
