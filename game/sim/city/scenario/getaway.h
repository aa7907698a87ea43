/* Where the bot drives from the police: round corners, and away from their cars. */
#pragma once

#include "game/sim/city/scenario/weaver.h"

enum { GETAWAY_LANES = 12 };

/* Each is an exit of the one before. */
typedef struct {
    int lanes[GETAWAY_LANES], count;
    float along_m; /* on the first */
} Streets;

/* Once between every two ticks. Of two ways that are as good, it takes that nearer the `refuge`,
 * which may be NULL. */
Input getaway_drive(Streets *streets, Weaver *weaver, const City *city, Entity car,
                    const Place *refuge);
