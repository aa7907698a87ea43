/* The way to the player's goal, as the map and the arrow show it. */
#pragma once

#include "common/memory.h"
#include "game/sim/city/status.h"
#include "game/sim/town/routes.h"

typedef struct {
    const Town *town;
    Router *router;
    GROWING(Vec3) route; /* from beside the player, a few metres apart; empty with no goal */
    float length_m;
    Vec3 towards; /* a little way along it */
    /* What it was last found for. */
    Vec3 from, to;
} Navigator;

void navigator_open(Navigator *navigator, const Town *town);
void navigator_close(Navigator *navigator);

/* Once a frame. It searches only when the player or their goal has moved. */
void navigator_update(Navigator *navigator, const CityStatus *status);
