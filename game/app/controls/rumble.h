/* What a pad's two motors tell of the car. */
#pragma once

#include "game/sim/snapshot.h"

/* Each from 0 to 1. {0} is still. */
typedef struct {
    float heavy, light;
} Rumble;

/* Knocks and rough ground go to the heavy motor, and sliding tyres and nitro to the light one. */
Rumble rumble_next(Rumble last, const CarStatus *car, const Course *course, float seconds);
