/* Puts the city's people into a snapshot. In a car they go by its model's sockets. */
#pragma once

#include "game/sim/city/people/figure.h"
#include "game/sim/city/status.h"

/* For a snapshot that has its cars already: adds the people near that player, lets the nearest cars
 * be seen into, and fills in the people's part of the status. */
void people_fill_status(CitySnapshot *snapshot, const City *city, int player);

/* Nobody in particular at the wheel of that car, if they could be seen from the eye. */
void snapshot_add_driver(Snapshot *snapshot, const City *city, Entity entity, uint32_t whim,
                         Vec3 eye);
