/* The AI that drives a kart, through the same controls as a player. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    float look_ahead_s;
} PilotTuning;

typedef struct {
    int32_t slow_ticks;
} Pilot;

extern const Schema PILOT_TUNING, PILOT_STATE;

/* It does nothing in a race of cars. */
void pilot_system(void *game);
