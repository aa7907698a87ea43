/* What a car can do on level ground with the assists on, worked out from the same figures that
 * drive it. For planning laps, and for showing players how cars compare. */
#pragma once

#include "game/engine/defs/material.h"
#include "game/sim/car/car.h"

/* All in m/s². Each of the first three is the most there is while the others are not asked for. */
typedef struct {
    float accelerate; /* in the best gear, without nitro, less `resistance`; negative past top speed
                       */
    float brake;      /* `resistance` included */
    float corner;     /* held steadily */
    float resistance; /* of the air and the ground */
    float engine; /* what the engine would give if the tyres could take it, `resistance` apart */
} CarLimits;

/* A NULL surface is dry asphalt. */
CarLimits car_limits(const Car *car, const CarPhysics *physics, const Material *surface,
                     float speed_mps);
