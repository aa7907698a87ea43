/* What all the AI drivers of one race share. */
#pragma once

#include "game/sim/race.h"

struct RaceAi {
    int plan_count;
    struct {
        const Car *car;
        float *speeds_mps;
    } plans[MAX_CARS];
};

void race_ai_free(RaceAi **ai);
/* Planned once for each car. */
const float *race_speeds_for(Race *race, const Car *car, float grip_share);
