/* Another driver's car on this screen. It is not simulated: it goes on from the server's last word,
 * and is kept on the road. */
#pragma once

#include "game/net/client/reckoning.h"
#include "game/net/race/records.h"

void puppet_start(Reckoning *puppet, const CarParts *car);
void puppet_take(Reckoning *puppet, const CarParts *car, const Record *record, int tick);
/* Puts it where it is thought to be at the race's tick, with a body if `other` could touch it. */
void puppet_stand_in(const Reckoning *puppet, const CarParts *car, Vec3 other);
/* Moves all that is seen of it on by a tick. */
void puppet_show(Reckoning *puppet, const CarParts *car);

/* These two need no race. The first takes out the spin that will not last. The second sets the car
 * on the road and turns its wheels by a tick, and returns the ground under it, if that is near. */
BodyMotion puppet_steadied(BodyMotion motion);
Ray puppet_roll(const Sim *sim, const CarParts *car);
