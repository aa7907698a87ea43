/* What is only seen along fast roads: the lamps, signs and bridge pylons on a highway's central
 * barrier, and the floodlights round a raceway. */
#pragma once

#include "common/memory.h"
#include "game/sim/town/town.h"

typedef GROWING(Structure) Structures;

/* One whose model is missing from the assets has none. */
void highway_furnish(const Assets *assets, const Town *town, Structures *furniture);
