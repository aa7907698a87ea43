/* A town while it is being built, and the stages that build it. Only this folder includes it. */
#pragma once

#include "game/engine/random.h"
#include "game/sim/town/claims.h"

enum { MAX_ARMS = MAX_EXITS + 1, MAX_CORNER_POINTS = 17 };
enum { INWARDS, OUTWARDS };

/* Out from a junction's mouth. Roads are level for a little more than the second. */
#define CROSSING_OUT_M 1.9f
#define STOP_LINE_OUT_M 4.4f
#define PARAPET_M 0.5f
/* How far across a pavement people walk; its kerb side is for lamps and bins. */
#define WALK_SHARE 0.64f
#define FURNITURE_FROM_KERB_M 0.65f

/* One end of a road, as its junction sees it. */
typedef struct {
    const TownRoad *road;
    int end;
    float bearing_rad;
    int phase;         /* 0 on the main road, whether or not there are lights */
    IndexRun lanes[2]; /* inwards and outwards, from the kerb to the middle */
    int foot_nodes[2]; /* on its left and right, looking out */
} Arm;

typedef struct {
    Vec3 at;
    Arm arms[MAX_ARMS]; /* anticlockwise */
    int arm_count;
    bool bridge;
} Hub;

/* Along an edge, the road is on the left. */
typedef struct {
    Frame kerb;
    float pavement_m, kerb_height_m;
} EdgePoint;

/* From the mouth of one arm round to that of the next. */
typedef struct {
    EdgePoint points[MAX_CORNER_POINTS];
    int count;
} Corner;

typedef struct {
    Plot plot;
    const Material *material;
    Color tint;
    bool quay;
} Yard;

typedef struct {
    const TownPlan *plan;
    Town *town;
    Hub *hubs;              /* one for each junction */
    GROWING(float) humps_m; /* one for each road */
    float road_m;           /* all together */
    GROWING(Yard) yards;
    Frame *place_frames; /* of their buildings */
    Claims claims;
    struct {
        size_t roads, junctions, lanes, foot_nodes, footways, props, parking, structures;
        size_t markings, signals, vertices, corners, surface_ids, surfaces;
    } capacity;
} Site;

/* Appends a zeroed element to one of the town's arrays, and gives its address. */
#define SITE_ADD(site, array, count)                                                               \
    ARRAY_PUSH((site)->town->array, (site)->town->count, (site)->capacity.array)

/* The stages, in order. Those that can fail need no land, and make up town_check. */
bool site_lay_streets(Site *site, Error *err);
bool site_shape_streets(Site *site, Error *err);
bool site_claim_streets(Site *site, Error *err);
bool site_lay_lanes(Site *site, Error *err);
void site_lay_footways(Site *site);
bool site_lay_places(Site *site, Error *err);
bool site_claim_fixtures(Site *site, Error *err);
void site_find_conflicts(Site *site);
void site_shape_land(Site *site);
void site_pave_land(Site *site);
void site_pave_streets(Site *site);
void site_pave_yards(Site *site);
void site_paint_streets(Site *site);
void site_paint_yards(Site *site);
void site_raise_fixtures(Site *site);
void site_furnish_streets(Site *site);
void site_fill_districts(Site *site);
void site_file_by_chunk(Site *site);

/* junctions.c */
static inline float road_outer_m(const RoadClass *road) {
    return road_half_width_m(road) + road->pavement_m;
}

static inline const Arm *hub_arm(const Hub *hub, int index) {
    return &hub->arms[(index + hub->arm_count) % hub->arm_count];
}

/* Looking out, from so far beyond the mouth. */
static inline Frame arm_frame(const Arm *arm, float beyond_m) {
    return road_frame_from(arm->road, arm->end, arm->road->mouth_m[arm->end] + beyond_m);
}

/* Between its two mouths. */
static inline float road_span_m(const TownRoad *road) {
    return road->length_m - road->mouth_m[0] - road->mouth_m[1];
}

/* On top of the pavement, so far across it. */
static inline Vec3 edge_across(const EdgePoint *edge, float share) {
    return raised(frame_beside(edge->kerb, -edge->pavement_m * share), edge->kerb_height_m);
}

static inline Vec3 edge_outer(const EdgePoint *edge) {
    return edge_across(edge, 1);
}

/* The edge on the right of a point of the centre line. */
EdgePoint edge_beside(const RoadClass *road, Frame middle);
/* From an arm anticlockwise to the next. */
float hub_corner_rad(const Hub *hub, int arm);
Arm *site_arm(const Site *site, const TownRoad *road, int end);
bool arm_has_crossing(const Hub *hub, const Arm *arm);
/* From the mouth. */
float arm_stop_line_m(const Hub *hub, const Arm *arm);
float dead_end_radius_m(const RoadClass *road);
float hub_mouth_m(const Hub *hub, int arm);
Corner hub_corner(const Hub *hub, int arm);
/* Finds the two arms of a road that runs through without a break in its lines and its median. */
bool hub_through_road(const Hub *hub, const Arm *ends[2]);
/* Gives each arm its phase, and returns how many there are. */
int hub_share_phases(Hub *hub);

/* footways.c: joins a point to the nearest pavement, and gives its node. */
int site_add_door(Site *site, Vec3 on_pavement, Vec3 at);
/* The first place to which one cannot walk from the first of all, or NULL. */
const Place *site_find_cut_off_place(const Site *site);

/* street_shapes.c */
bool site_claim_is_bridge(const Site *site, const Claim *claim);

/* land.c */
static inline int town_land_columns(const Town *town) {
    return town->columns * (int)(CHUNK_M / LAND_CELL_M) + 1;
}

static inline int town_land_rows(const Town *town) {
    return town->rows * (int)(CHUNK_M / LAND_CELL_M) + 1;
}

typedef struct {
    int first;         /* its south-west corner, in `land_z` */
    float east, north; /* how far across it */
} LandCell;

LandCell town_land_cell(const Town *town, Vec3 position);
/* Of a yard, or else of the land. */
float site_floor_z(const Site *site, Vec3 position);

/* districts.c: NULL outside them all. */
const District *plan_district_at(const TownPlan *plan, Vec3 position);

/* structures.c */
Plot building_plot(const Building *building, Frame frame);
void site_raise_building(Site *site, const Building *building, Frame frame);

/* furniture.c */
Plot prop_plot(const EntityType *type, Frame frame);
void site_add_prop(Site *site, const EntityType *type, Frame frame);

/* For whatever is decided at one spot, so that a change elsewhere in the plan leaves it as it is.
 */
static inline Random site_random_at(const Site *site, Vec3 position) {
    uint64_t x = (uint32_t)(int)(position.x * 4), y = (uint32_t)(int)(position.y * 4);
    return (Random){(x << 32 | y) * 0x2545f4914f6cdd1d + (uint64_t)site->plan->seed};
}

/* With room to spare from the walls around the town. */
static inline bool site_holds(const Site *site, Vec3 position, float spare_m) {
    const TownPlan *plan = site->plan;
    return position.x > plan->least.x + spare_m && position.x < plan->most.x - spare_m &&
           position.y > plan->least.y + spare_m && position.y < plan->most.y - spare_m;
}
