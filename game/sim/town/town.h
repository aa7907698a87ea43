/* A town as built from its plan: lanes, footways, places, chunks and the collision mesh. It never
 * changes, so any number of cities, races and threads can share one. Traffic keeps to the right. */
#pragma once

#include "game/engine/defs/material.h"
#include "game/engine/defs/model.h"
#include "game/engine/ecs/world.h"
#include "game/engine/physics/physics.h"
#include "game/sim/town/town_plan.h"

#define CHUNK_M 64.0f
#define LAND_CELL_M 8.0f
#define KERB_HEIGHT_M 0.12f

enum { NO_LANE = -1, NO_JUNCTION = -1, MAX_EXITS = 4, MAX_FOOTWAYS_AT_NODE = 4 };

/* Indices into one of the town's arrays. */
typedef struct {
    const int32_t *items;
    int count;
} Indices;

typedef enum { TURN_STRAIGHT, TURN_LEFT, TURN_RIGHT, TURN_BACK } LaneTurn;
typedef enum { LIGHT_NONE, LIGHT_GREEN, LIGHT_AMBER, LIGHT_RED } SignalLight;

/* One way along a road from stop line to stop line, or one way across a junction. */
typedef struct {
    const Vec3 *points; /* on the surface, `step_m` apart */
    int point_count;
    float length_m, step_m, width_m;
    float limit_mps;
    int road;     /* among the town's; -1 across a junction */
    int junction; /* the one that it crosses, or NO_JUNCTION */
    int exits[MAX_EXITS], exit_count;
    int beside[2]; /* on its left and right, going the same way */
    int oncoming;  /* on its left, where a driver may use that to pass */
    float traffic; /* how busy it is, from 0, where no traffic goes, to 1 */
    /* Across a junction. */
    LaneTurn turn;
    int priority;      /* of two that conflict, the lower gives way */
    int phase;         /* of the lights in which it has green, or -1 */
    Indices conflicts; /* the lanes that cross it or end where it does */
} Lane;

typedef struct {
    int lane;
    float along_m;
} LanePlace;

/* A corner of the pavements, or a door on them. */
typedef struct {
    Vec3 at;
    int ways[MAX_FOOTWAYS_AT_NODE], way_count;
} FootNode;

/* Straight, and clear of props and walls for its width. */
typedef struct {
    int nodes[2];
    float length_m, width_m;
    bool crossing;
    int junction, phase; /* of the lights in which a crossing is safe; otherwise -1 */
} Footway;

typedef enum {
    PLACE_SPOT, /* only a name, for missions and deliveries */
    PLACE_HOME,
    PLACE_WORKSHOP,
    PLACE_DEALER,
    PLACE_OUTFITTER,
    PLACE_POLICE,
    PLACE_DEPOT,
    PLACE_TRACK,
    PLACE_KIND_COUNT,
} PlaceKind;

/* Somewhere within a place that has a name of its own, such as "cell" or "bay_2". */
typedef struct {
    const char *name;
    Pose pose;
} Mark;

typedef struct {
    const char *name, *title;
    PlaceKind kind;
    LanePlace kerb; /* where the road passes it */
    Pose stop;      /* where a car stands, clear of the traffic; a straight drive from `kerb` */
    Pose door;      /* where a person stands, facing it; a straight walk from `foot_node` */
    int foot_node;
    const Mark *marks;
    int mark_count;
} Place;

/* A lamp, a fence or the like, which is an entity while a player is near. */
typedef struct {
    const EntityType *type;
    Pose pose;
} PropSpot;

/* A building, a tree or the like, which is only ever drawn. What is solid of it is in the ground.
 */
typedef struct {
    const Model *model;
    Pose pose;
    Vec3 scale;
    Color main, secondary;
} Structure;

/* From one junction to the next. */
typedef struct {
    const char *title; /* may be empty */
    const RoadClass *road_class;
    int junctions[2];
    const Vec3 *points; /* of the centre line, from the middle of one to that of the other */
    int point_count;
    float length_m, step_m;
    float mouth_m[2]; /* how much of each end lies within its junction */
    bool bridge;
} TownRoad;

/* It is level. */
typedef struct {
    char name[NAME_BYTES];
    Vec3 at;
    int phase_count; /* 0 without lights; the last phase is for people on foot */
} TownJunction;

typedef enum {
    SURFACE_HIDDEN, /* solid, and shown by a structure's model or not at all */
    SURFACE_LAND,   /* a grid with shared vertices, to be shaded smoothly */
    SURFACE_VERGE,  /* from the edge of a road or a yard down to the land */
    SURFACE_ROAD,
    SURFACE_KERB,
    SURFACE_PAVEMENT, /* yards and forecourts too */
    SURFACE_WALL,     /* parapets, decks, piers, quays, stairs and ramps */
} SurfaceKind;

typedef struct {
    SurfaceKind kind;
    const Material *material;
    Color color; /* in place of the material's */
} Surface;

/* Paint, which lies exactly on the surface. Its corners run anticlockwise. */
typedef struct {
    Vec3 corners[4];
    Color color;
} Marking;

/* The foot of a traffic light's post, on the right of a stop line, facing the cars that it stops.
 * The post itself is among the structures. */
typedef struct {
    Pose pose;
    int junction, phase;
} SignalHead;

/* A run of one of the town's arrays. */
typedef struct {
    int first, count;
} IndexRun;

typedef struct {
    Indices lanes, footways; /* those that touch it */
    IndexRun props, parking, structures;
    IndexRun triangles, markings, signals; /* by their middles, so they may reach 10 m outside it */
} Chunk;

/* The chunks from `first` to `last`, both included. */
typedef struct {
    int first_column, last_column, first_row, last_row;
} ChunkArea;

typedef struct Town {
    const TownPlan *plan;
    Vec2 origin; /* the least corner of chunk 0 */
    int columns, rows;
    Chunk *chunks; /* row by row */

    Lane *lanes;
    FootNode *foot_nodes;
    Footway *footways;
    Place *places;
    PropSpot *props;
    Pose *parking; /* on the surface, clear of the lanes */
    Structure *structures;
    int lane_count, foot_node_count, footway_count, place_count;
    int prop_count, parking_count, structure_count;

    TownRoad *roads;
    TownJunction *junctions;
    Marking *markings;
    SignalHead *signals;
    int road_count, junction_count, marking_count, signal_count;

    /* What is solid, which is also what is drawn. */
    Vec3 *vertices;
    int32_t *corners;      /* three for each triangle */
    uint16_t *surface_ids; /* one for each triangle */
    Surface *surfaces;
    int vertex_count, triangle_count, surface_count;

    Ground *ground;
    float lowest_z;
    float water_z; /* water covers all the land that lies lower, and is not solid */
    float *land_z; /* row by row, LAND_CELL_M apart, from `origin` to the far edges */
    Arena arena;
} Town;

extern const AssetKind TOWN_KIND;

/* The plan is borrowed. */
Town *town_new(const TownPlan *plan);
/* Only its roads and junctions, which is quick. The plan must have passed its check. */
Town *town_survey(const TownPlan *plan);
void town_free(Town **handle);
/* Whether it can be built, with every lane and every place in reach of every other. */
bool town_check(const TownPlan *plan, Error *err);

/* NO_JUNCTION, and an error that suggests the nearest name, if there is none. */
int town_require_junction(const Town *town, const char *name, Error *err);

typedef struct {
    char text[3 * NAME_BYTES];
} RoadName;

/* For errors: the road from "a" to "b". */
RoadName town_road_name(const Town *town, const TownRoad *road);

/* Held to the town's edges. */
int town_chunk_at(const Town *town, Vec3 position);
ChunkArea town_chunks_near(const Town *town, Vec3 position, float radius_m);
/* Seen from above; 0 inside it. */
float town_chunk_distance_m(const Town *town, int chunk, Vec3 position);

/* NULL if there is none. */
const Place *town_find_place(const Town *town, const char *name);
const Mark *place_find_mark(const Place *place, const char *name);
/* The title of the district there. */
const char *town_district_at(const Town *town, Vec3 position);

/* Of the bare land, which lies just under roads and yards, and under the water. */
float town_land_z(const Town *town, Vec3 position);

/* Held to the lane's ends. The pose faces along it. */
Pose lane_pose(const Lane *lane, float along_m);
/* How far along the lane it comes nearest, searched from `hint_m`. */
float lane_follow(const Lane *lane, float hint_m, Vec3 position);
/* Tells the levels of a bridge apart by height, and prefers a lane that runs along `heading`
 * unless that is zero. */
LanePlace town_nearest_lane(const Town *town, Vec3 position, Vec3 heading);
int town_nearest_foot_node(const Town *town, Vec3 position);

/* The lights follow from the tick alone. */
SignalLight town_light(const Town *town, int junction, int phase, int tick);
