/* Where a kart track's pick-ups stand, as a driver who has learnt the track knows them. */
#pragma once

#include "game/sim/kart/ai/cockpit.h"
#include "game/sim/kart/pickup.h"

typedef struct {
    Entity entity;
    const PickupTuning *tuning;
    Vec3 position;
    RoutePlace place;
    float lap_m;
} Prize;

typedef struct Prizes {
    int count;
    Prize items[];
} Prizes;

/* They are found once for a race, which owns them. */
const Prizes *prizes_of(Race *race);

/* Across the cockpit's road, to the left; INFINITY if that road does not come by it. */
float prize_offset_m(const Prize *prize, const Cockpit *cockpit);
