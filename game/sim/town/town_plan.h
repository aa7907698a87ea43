/* A town's file: junctions, roads, land, districts and places, from which town_new builds the rest
 * by rule. See docs/reference/towns.md. */
#pragma once

#include "game/sim/town/building.h"
#include "game/sim/town/junction_name.h"
#include "game/sim/town/road_class.h"

enum { TOWN_REACH_M = 8000 };

typedef struct {
    char name[NAME_BYTES];
    Vec3 at;
} JunctionPlan;

typedef struct {
    char title[NAME_BYTES];
    Ref road_class;
    JunctionNames through;
    LIST(Vec2) bends;
    float radius_m, hump_m;
    bool bridge;
} StreetPlan;

typedef struct {
    float at_m;
    Ref road_class;
    char title[NAME_BYTES];
} GridLine;

typedef struct {
    JunctionName from, to;
} GridGap;

/* Its junctions are named as a chessboard's squares are: NAME_a1 is the south-west one. */
typedef struct {
    char name[NAME_BYTES];
    float height_m;
    LIST(GridLine) columns, rows;
    LIST(GridGap) gaps;
} GridPlan;

/* Covers whatever is within `radius_m` of the line through its points. */
typedef struct {
    LIST(Vec2) along;
    float radius_m, height_m;
} TownRelief;

typedef struct {
    Ref surface, shore, rock;
    float height_m, roughness_m, rim_m, water_level_m;
    LIST(TownRelief) hills, waters;
} TownLand;

typedef struct {
    Ref building;
    float weight;
} BuildingChoice;
typedef LIST(BuildingChoice) BuildingChoices;

typedef struct {
    Ref entity;
    float step_m;
} Furniture;

typedef struct {
    char title[NAME_BYTES];
    LIST(Vec2) outline;
    Ref ground;
    Color tint;
    BuildingChoices frontage, scatter;
    float setback_m, scatter_step_m, scatter_share;
    Range gap_m;
    bool scatter_square;
    Ref fence;
    LIST(Furniture) furniture;
    float parked_share;
} District;

typedef enum { PAINTED_BOX, PAINTED_FRAME, PAINTED_RING, PAINTED_CHEQUER } PaintShape;

/* A row of painted shapes on a yard or a forecourt. */
typedef struct {
    int32_t shape;
    Vec2 at, size_m, step_m;
    float turn_deg, line_m;
    int32_t count;
    Color color;
    bool under;
} PaintPlan;

typedef LIST(PaintPlan) Paintwork;

typedef struct {
    Vec3 at;
    Vec2 size_m;
    float turn_deg;
    Ref surface;
    Color tint;
    bool quay;
    Paintwork paint;
} YardPlan;

/* A row of buildings or of props, placed by hand. */
typedef struct {
    Ref what;
    Vec2 at, step_m;
    float turn_deg;
    int32_t count;
    bool afloat;
} TownFixture;

typedef struct {
    char name[NAME_BYTES];
    Vec3 at;
    float turn_deg;
} MarkPlan;

typedef struct {
    char name[NAME_BYTES], title[NAME_BYTES];
    int32_t kind;
    Vec2 near;
    Ref building;
    Vec2 forecourt_m;
    Vec3 door;
    LIST(MarkPlan) marks;
    Paintwork paint;
} PlacePlan;

typedef struct TownPlan {
    Asset asset;
    char title[NAME_BYTES];
    int32_t version, seed;
    Vec2 least, most;
    TownLand land;
    LIST(JunctionPlan) junctions;
    LIST(GridPlan) grids;
    LIST(StreetPlan) roads;
    LIST(District) districts;
    LIST(YardPlan) yards;
    LIST(PlacePlan) places;
    LIST(TownFixture) landmarks, props;
    Ref pavement, concrete, signal_post;
} TownPlan;

/* The same town with streets and houses added to its north, until it covers `times` the area. The
 * result borrows from the plan and lives in the arena. */
const TownPlan *town_plan_enlarged(const TownPlan *plan, int times, Arena *arena);
