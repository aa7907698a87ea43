#include "game/sim/ai/race_ai.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/racing_line.h"

void race_ai_free(RaceAi **ai) {
    for (int i = 0; *ai && i < (*ai)->plan_count; i++)
        free((*ai)->plans[i].speeds_mps);
    memory_release(ai);
}

const float *race_speeds_for(Race *race, const Car *car, float grip_share) {
    RaceAi *ai = race->ai;
    for (int i = 0; i < ai->plan_count; i++)
        if (ai->plans[i].car == car)
            return ai->plans[i].speeds_mps;
    float *speeds_mps = memory_zeroed(race->course->count, sizeof(float));
    racing_line_speeds(race->course, car, grip_share, speeds_mps);
    ai->plans[ai->plan_count].car = car;
    return ai->plans[ai->plan_count++].speeds_mps = speeds_mps;
}
