#include "game/sim/land.h"

static const Field GROVE_FIELDS[] = {
    FIELD(Grove, model, FIELD_REF, "What grows or lies here", .required = true, .kind = "models"),
    FIELD(Grove, clumps, FIELD_INT, "Around the whole lap", 1, 500, .fallback = {20}),
    FIELD(Grove, per_clump, FIELD_INT, "At most", 1, 50, .fallback = {6}),
    FIELD(Grove, spread_m, FIELD_FLOAT, "Of a clump", 0, 200, .fallback = {14}),
    FIELD(Grove, distance_m, FIELD_RANGE, "Behind the barriers", 1, 600, .fallback = {6, 80}),
    FIELD(Grove, scale, FIELD_RANGE, "Of each", 0.01, 100, .fallback = {0.8, 1.3}),
    {0},
};
const Schema GROVE_SCHEMA = {"grove", sizeof(Grove), GROVE_FIELDS};

static const Field LAND_FIELDS[] = {
    FIELD(Land, low, FIELD_COLOR, "Of the fields", .fallback = {0.16, 0.32, 0.06, 1}),
    FIELD(Land, high, FIELD_COLOR, "Of hills and dry patches", .fallback = {0.4, 0.42, 0.1, 1}),
    FIELD(Land, rock, FIELD_COLOR, "Of steep slopes", .fallback = {0.42, 0.3, 0.24, 1}),
    FIELD(Land, shore, FIELD_COLOR, "Beside the water", .fallback = {0.85, 0.68, 0.38, 1}),
    FIELD(Land, water, FIELD_COLOR, "Of the sea", .fallback = {0.02, 0.3, 0.42, 1}),
    FIELD(Land, hills_m, FIELD_FLOAT, "Their height, far from the road", 0, 1000, .fallback = {90}),
    FIELD(Land, hill_size_m, FIELD_FLOAT, "From one to the next", 40, 5000, .fallback = {320}),
    FIELD(Land, water_level_m, FIELD_FLOAT, "Height of the sea", -8000, 8000, .fallback = {-3}),
    FIELD(Land, sea_bearing_deg, FIELD_FLOAT, "Where the sea lies, clockwise from north", 0, 360),
    FIELD(Land, sea_from_m, FIELD_FLOAT, "From the road's furthest reach that way; 0 has no sea", 0,
          2000),
    FIELD(Land, seed, FIELD_INT, "Picks other hills and groves", 0, 1e9),
    {0},
};
const Schema LAND_SCHEMA = {"land", sizeof(Land), LAND_FIELDS};
