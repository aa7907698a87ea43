/* A circuit's file: a closed spline, what stands on it, and the landscape around it. Places along
 * it are given by point: 3.5 is half way from points[3] to points[4]. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

typedef struct {
    Vec3 at;
    float width_m, bank_deg;
    Vec2 runoff_m;
    Ref surface, runoff;
} TrackPoint;

typedef struct {
    Ref what; /* an entity type for props and decorations, a model for scenery */
    float point, offset_m, up_m, turn_deg;
    bool from_barrier;
    int32_t count;
    float step_m, step_aside_m;
    float scatter_m;
    Range scale;
} Placement;

typedef struct {
    Ref model;
    int32_t clumps, per_clump;
    float spread_m;
    Range distance_m, scale;
} Grove;

typedef struct {
    Color zenith, horizon, sun, shade, cloud;
    float sun_bearing_deg, sun_height_deg, fog_m;
} Sky;

typedef struct {
    Color low, high, rock, shore, water;
    float hills_m, hill_size_m, water_level_m, sea_bearing_deg, sea_from_m;
    int32_t seed;
} Land;

typedef struct {
    Asset asset;
    char title[NAME_BYTES];
    LIST(TrackPoint) points;
    float width_m, runoff_m, start;
    int32_t gates;
    Ref surface, runoff, kerb, barrier;
    LIST(Placement) props, decorations, scenery;
    LIST(Grove) groves;
    Color stripe, line;
    Sky sky;
    Land land;
} Track;

extern const AssetKind TRACK_KIND;
