/* A track's sky and light. They are only ever seen. */
#pragma once

#include "common/fields/fields.h"

typedef struct {
    Color zenith, horizon, sun, shade, cloud;
    float sun_bearing_deg, sun_height_deg, fog_m;
} Sky;

extern const Schema SKY_SCHEMA;
