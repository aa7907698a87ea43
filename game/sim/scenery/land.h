/* The shape and colours of the land around a track. It is only ever seen. */
#pragma once

#include "game/engine/vec.h"
#include "game/sim/scenery/land_kit.h"

typedef enum { FORM_ROLLING, FORM_RIDGES, FORM_TERRACES, FORM_DUNES } LandForm;
typedef enum { FEATURE_HILL, FEATURE_PLATEAU, FEATURE_WATER } FeatureShape;

/* Covers whatever is within `radius_m` of the line through its points. */
typedef struct {
    int32_t shape;
    LIST(Vec2) along;
    float radius_m, height_m;
} LandFeature;

typedef struct {
    Ref model;
    Vec2 at;
    float facing_deg, scale;
    bool afloat;
} Landmark;

typedef struct {
    Color low, high, rock, shore, water, snow;
    LIST(Color) patches;
    LIST(Color) strata;
    int32_t form;
    float banks_m, hills_m, hill_size_m, peaks_m, snowline_m;
    float water_level_m, sea_bearing_deg, sea_from_m;
    bool quays, frozen, molten;
    LIST(LandFeature) features;
    LIST(Landmark) landmarks;
    LIST(Row) rows;
    Ref kit;
    int32_t seed;
} Land;

extern const Schema LAND_SCHEMA;
