/* What the view is shown of a kart race beyond its entities' own looks: the effects that tell a
 * kart's state, the item that it holds, the wheels on offer, and what hazards stand in. */
#pragma once

#include "game/sim/snapshot.h"

/* Adds them for one table's entities. Running effects take their keys from `first_use` up. */
void signs_add(Snapshot *snapshot, const Sim *sim, const Table *table, int first_use);

/* The way that is up for the entity's shadow, which on a wall is not the world's. */
Vec3 signs_up(const World *world, Entity entity);
