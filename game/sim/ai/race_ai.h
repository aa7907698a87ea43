/* What all the AI drivers of one race share: a speed plan for each kind of car, and where every car
 * is on the road. */
#pragma once

#include "game/sim/ai/speed_plan.h"
#include "game/sim/race/race.h"

/* A car as other drivers see it, along the road and across it to the left. */
typedef struct {
    float distance_m, offset_m;
    float speed_mps, drift_mps;
    float gain_mps2;
    float slope;                       /* of its nose across the road */
    float half_length_m, half_width_m; /* a car that has spun is wide and short */
    int position;
    bool solid, racing;
} Sighting;

struct RaceAi {
    Sighting cars[MAX_CARS];
    Paths *paths;
    struct Prizes *prizes; /* of a kart track */
    int plan_count;
    struct {
        const Car *car;
        PlanStep *steps;
    } plans[MAX_CARS];
};

RaceAi *race_ai_new(const Course *course);
void race_ai_free(RaceAi **ai);
/* Planned once for each car. */
const PlanStep *race_ai_plan(RaceAi *ai, const Car *car, float grip_share);

void sighting_system(void *game);
