/* Moves a map's pins apart where they would cover each other. */
#pragma once

#include "game/sim/city/status.h"

/* Gives where each is drawn. One with an icon has that radius, and a dot half of it.
 * Of two that meet, the earlier stays where it is. */
void pins_spread(const MapPin *pins, int count, float radius_m, Vec3 *drawn_at);
