#include "game/sim/sky.h"

static const Field SKY_FIELDS[] = {
    FIELD(Sky, zenith, FIELD_COLOR, "Overhead", .fallback = {0.06, 0.22, 0.62, 1}),
    FIELD(Sky, horizon, FIELD_COLOR, "Also the fog's", .fallback = {0.8, 0.78, 0.72, 1}),
    FIELD(Sky, sun, FIELD_COLOR, "Direct light", .fallback = {1, 0.85, 0.62, 1}),
    FIELD(Sky, shade, FIELD_COLOR, "Light from the sky", .fallback = {0.3, 0.36, 0.55, 1}),
    FIELD(Sky, cloud, FIELD_COLOR, "With no opacity, the sky is clear",
          .fallback = {1, 0.92, 0.85, 0.9}),
    FIELD(Sky, sun_bearing_deg, FIELD_FLOAT, "Clockwise from north", 0, 360, .fallback = {220}),
    FIELD(Sky, sun_height_deg, FIELD_FLOAT, "Above the horizon", 2, 90, .fallback = {35}),
    FIELD(Sky, fog_m, FIELD_FLOAT, "Things are half hidden at this distance", 20, 20000,
          .fallback = {900}),
    {0},
};
const Schema SKY_SCHEMA = {"sky", sizeof(Sky), SKY_FIELDS};
