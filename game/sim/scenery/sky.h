/* A track's sky, light and weather. They are only ever seen. */
#pragma once

#include "common/fields/fields.h"

typedef struct {
    float hour;
    Color zenith, horizon, sun, shade, cloud;
    float sun_bearing_deg, sun_height_deg, fog_m;
    float night, stars, cloud_cover;
    Ref weather;
    int32_t flocks;
    Ref bird;
    Color bird_color;
} Sky;

extern const Schema SKY_SCHEMA;

/* The sky with its hour's colours and sun in place of the keys that were left at their defaults. */
Sky sky_at_its_hour(const Sky *sky);
