/* A road test: a car's figures, measured by driving it on level dry asphalt with the assists on,
 * automatic gears and no nitro. */
#pragma once

#include "game/sim/car/car.h"

typedef struct {
    float zero_to_100_s;  /* 0 if it never reaches 100 km/h */
    float quarter_mile_s; /* from rest; 0 if it never gets that far */
    float top_speed_kmh;
    float braking_100_m; /* from 100 km/h to rest */
    float cornering_g;   /* held at 100 km/h, or as near to that as it can keep */
} RoadTest;

RoadTest dyno_road_test(const Car *car);
