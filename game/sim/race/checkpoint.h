/* Carrying a race from one world into a new one. The result plays on, but it is not bit for bit
 * what the first would have done, so such a race is never ranked. */
#pragma once

#include "game/sim/race/race.h"

/* Every entity, whole. Parts in sockets are left to their parents to spawn again. */
void checkpoint_save(const Race *race, Buffer *out);
bool checkpoint_restore(const RaceDef *def, const Buffer *saved, Race **out, Error *err);

/* Moves the cars' places, speeds and progress into a new race on reloaded data. Their tuning and
 * looks, and all the props, are the new race's own. */
bool checkpoint_carry_cars(const Race *from, Race *to, Error *err);
