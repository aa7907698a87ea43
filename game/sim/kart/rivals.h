/* Who else is in an unranked kart race. */
#pragma once

#include "game/sim/race/setup.h"

/* By the seed. Every one of our characters comes once before any comes twice, and each gets parts
 * at random. */
void kart_draw_rivals(const Assets *assets, RaceSetup *setup);
