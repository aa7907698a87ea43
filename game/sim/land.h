/* The landscape around a track, and what grows on it. They are only ever seen. */
#pragma once

#include "common/fields/fields.h"

typedef struct {
    Ref model;
    int32_t clumps, per_clump;
    float spread_m;
    Range distance_m, scale;
} Grove;

typedef struct {
    Color low, high, rock, shore, water;
    float hills_m, hill_size_m, water_level_m, sea_bearing_deg, sea_from_m;
    int32_t seed;
} Land;

extern const Schema GROVE_SCHEMA, LAND_SCHEMA;
