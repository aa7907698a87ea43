/* The server's props, weapons, pick-ups and hazards in a player's copy of a race. Only those that
 * never move are solid there. */
#pragma once

#include "game/net/client/reckoning.h"
#include "game/net/race/records.h"

typedef struct {
    Entity entity;      /* in this world */
    int32_t generation; /* in the server's; 0 for none */
    bool told;          /* it is not just as the track laid it */
    Reckoning reckoning;
} MirroredProp;

typedef GROWING(MirroredProp) MirroredProps;

void mirrored_props_start(MirroredProps *props, Race *race);
void mirrored_props_take(MirroredProps *props, const Sim *sim, int index, const Record *record,
                         int tick);
/* Moves them on by a tick. */
void mirrored_props_show(MirroredProps *props, const Sim *sim);
