/* Loads on trucks. Each piece is a loose body on the bed, which rough driving throws off. */
#pragma once

#include "game/sim/city/career/rules.h"
#include "game/sim/city/city.h"

/* How many pieces fit on it: 0 for a car that has no bed. */
int cargo_room(const Car *car, const CargoKind *kind);

/* Puts as many of `count` pieces as fit on a truck that has been born, in place of any load that it
 * had, and gives their number. The city must have a career. */
int cargo_load(City *city, Entity truck, const CargoKind *kind, int count);
/* Each piece that falls off is also told, as EVENT_CARGO_SPILLED. */
int cargo_aboard(const City *city, Entity truck);
/* Takes the load away, with what was spilled of it. */
void cargo_unload(City *city, Entity truck);
