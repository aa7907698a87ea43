/* A circuit's file: a closed spline, what stands on it, and the landscape around it. Places along
 * it are given by point: 3.5 is half way from points[3] to points[4]. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"
#include "game/sim/scenery/land.h"
#include "game/sim/scenery/sky.h"
#include "game/sim/town/junction_name.h"

enum { MAX_BRANCHES = 4 };
enum { TRACK_REACH_M = 8000, NARROWEST_ROAD_M = 6, WIDEST_ROAD_M = 40, STEEPEST_BANK_DEG = 35 };

typedef enum {
    BARRIER_USUAL, /* a point's is the track's, and a track's is a wall */
    BARRIER_WALL,
    BARRIER_ARMCO,
    BARRIER_TYRES,
    BARRIER_FENCE,
    BARRIER_SNOW,
    BARRIER_STONE,
    BARRIER_STREET,
    BARRIER_HEDGE,
    BARRIER_FLOATS,
} BarrierLook;

typedef struct {
    Vec3 at;
    float width_m, bank_deg, roll_deg;
    Vec2 runoff_m;
    Ref surface, runoff;
    bool bridge;
    int32_t barrier_look;
} TrackPoint;

typedef struct {
    float point; /* of the lip */
    float ramp_m, height_m, gap_m, depth_m, landing_m;
} Jump;

/* Another way from one of the track's points to a later one. */
typedef struct {
    int32_t from, to;
    LIST(TrackPoint) points;
    LIST(Jump) jumps;
    Ref surface, runoff;
    int32_t barrier_look;
} Branch;

typedef struct {
    Ref what;       /* an entity type for props and decorations, a model for scenery */
    int32_t branch; /* from 1; 0 is the main road */
    float point, offset_m, up_m, turn_deg;
    bool from_barrier;
    int32_t count;
    float step_m, step_aside_m;
    float scatter_m;
    Range scale;
} Placement;

typedef struct {
    Asset asset;
    char title[NAME_BYTES];
    LIST(TrackPoint) points;
    LIST(Jump) jumps;
    LIST(Branch) branches;
    float width_m, runoff_m, start;
    int32_t gates;
    Ref surface, runoff, kerb, barrier;
    LIST(Placement) props, decorations, scenery;
    LIST(Grove) groves;
    int32_t barrier_look;
    Color stripe, line;
    bool signs;
    Sky sky;
    Land land;
    /* A street race has these in place of points. */
    Ref town;
    JunctionNames route;
} Track;

/* Only a kart track may branch or roll. */
extern const AssetKind TRACK_KIND, KART_TRACK_KIND;
