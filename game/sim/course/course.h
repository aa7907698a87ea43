/* A track as built: its centre line in even steps, gates, racing line and collision mesh. It never
 * changes, so every attempt shares it. */
#pragma once

#include "game/engine/defs/material.h"
#include "game/engine/physics/physics.h"
#include "game/engine/random.h"
#include "game/sim/course/track.h"

enum { MAX_GATES = 64, LEFT = 0, RIGHT = 1 };

#define KERB_WIDTH_M 1.3f
/* A corner's centre lies at least this far from the edge of the road. */
#define INSIDE_OF_CORNER_M (KERB_WIDTH_M + 0.5f)
/* The back of a grid of 16, with a car's length to spare. */
#define GRID_LENGTH_M 96.0f
#define DECK_THICKNESS_M 1.0f
/* From one road's surface up to that of a road that crosses it. */
#define LEAST_HEADROOM_M 4.5f

/* Cars leave the ground at the first station of the gap. The gap has a floor, so every jump can be
 * driven at any speed. */
typedef enum { JUMP_NONE, JUMP_RUN_UP, JUMP_RAMP, JUMP_GAP, JUMP_LANDING } JumpPart;

/* One cross-section. Offsets across it are positive to the left. */
typedef struct {
    Vec3 center, forward, left, up;
    float point;     /* the place on the spline */
    float curvature; /* 1/m, positive turning left */
    float half_width_m;
    float barrier_m[2]; /* from the centre, on each side */
    const Material *surface, *runoff;
    BarrierLook barrier_look;
    bool kerb;
    bool bridge;      /* carried above the land */
    float headroom_m; /* up to a road overhead, or INFINITY */
    JumpPart jump;
    float lift_m; /* how far a jump has raised `center` */
    bool rolled;  /* part of a wall ride or a ceiling; also a `bridge` */
    int fork;     /* from 1, on both roads between a fork and its merge; 0 where they are one */
    bool on_branch, in_junction;
    float lap_m; /* how far round the main lap it counts as */
    /* From here to the next station that side has no barrier, and the road ends at `reach_m`, where
     * the junction's other road takes over. */
    bool open[2];
    float reach_m[2];
    float line_offset_m, line_curvature; /* of the racing line */
} Station;

typedef struct Course Course;
typedef struct Town Town;

enum { AT_FORK, AT_MERGE };

/* Where two roads part or meet. The nose is the wedge from which their barriers start. */
typedef struct {
    int side;             /* of the main road, on which the branch lies */
    Vec3 tip, corners[2]; /* of the nose; left and right for a driver who faces it */
    int length;           /* in stations, on whichever road has fewer in it */
    float step_m;         /* the most by which the two roads' heights differ along the seam */
    bool parts;           /* false if they never get clear of each other */
} Junction;

/* A branch as built. See route.h. */
typedef struct {
    int first, last; /* the main lap's stations at which the roads are still, and again, one */
    int route_last;  /* `last` among the route's stations; `first` is the same in both */
    int first_laid;
    Junction junctions[2];
    Course *route;
    Track *track; /* the route's */
} Fork;

struct Course {
    const Track *track;
    /* The first is on the start line. After the lap's `count` come the branches' own, so that the
     * first `laid_count` are all the road there is. */
    Station *stations;
    int count, laid_count;
    Fork forks[MAX_BRANCHES];
    int fork_count;
    float spacing_m, length_m, lowest_z;
    Vec3 *vertices;
    int32_t *corners;
    PhysicsMaterial *materials;
    int triangle_count;
    Ground *ground;
    Town *town; /* a street race's own, which has the mesh and lends the ground */
};

/* Along the spline. Unlike the rest, it is safe on a track that has not been checked. */
float course_measure(const Track *track);
/* The main lap's centre line and gates alone. */
Course *course_stake_out(const Track *track);
/* With kerbs, barriers, branches and bridges too, but no racing line or collision mesh. */
Course *course_survey(const Track *track);
Course *course_new(const Track *track);
/* A street race's stations and racing line in a town that is already built, and has cars parked
 * along its streets. It has no town or ground of its own. */
Course *course_in_town(const Track *track, const Town *town);
void course_free(Course **course);

static inline int course_wrap(const Course *course, int index) {
    index %= course->count;
    return index < 0 ? index + course->count : index;
}

static inline const Station *course_station(const Course *course, int index) {
    return &course->stations[course_wrap(course, index)];
}

static inline Vec3 station_point(const Station *station, float offset_m) {
    return vec3_step(station->center, station->left, offset_m);
}

static inline float side_sign(int side) {
    return side == LEFT ? 1.0f : -1.0f;
}

/* The foot of that side's barrier. */
static inline Vec3 station_barrier(const Station *station, int side) {
    return station_point(station, side_sign(side) * station->barrier_m[side]);
}

/* Holds an offset at one end of the road from `start` to the next station to what is laid there. */
static inline float station_clip(const Station *start, const Station *end, float offset_m) {
    if (start->open[LEFT])
        offset_m = minf(offset_m, end->reach_m[LEFT]);
    return start->open[RIGHT] ? maxf(offset_m, -end->reach_m[RIGHT]) : offset_m;
}

static inline int station_side_of(const Station *station, Vec3 position) {
    Vec3 away = vec3_sub(position, station->center);
    return away.x * station->left.x + away.y * station->left.y > 0 ? LEFT : RIGHT;
}

/* The cross-section at any distance from the start line, between stations too. */
Station course_at(const Course *course, float distance_m);
/* From one distance to another the short way round; negative if that is backwards. */
float course_gap_m(const Course *course, float from_m, float to_m);

/* From the start line to a place on the spline. */
float course_distance_of(const Course *course, float point);
/* The index of the control point that is nearest to a station. */
int course_point_near(const Course *course, int index);

/* Gate 0 is the start and finish line. */
int course_gate_station(const Course *course, int gate);
Pose course_grid_slot(const Course *course, int slot, int car_count);
/* The station at or before `index` that is clear of every jump, its run-up and its landing. */
int course_respawn_station(const Course *course, int index);

/* Walks from `hint` to the nearest station, so it never jumps to another part of the road. */
int course_follow(const Course *course, int hint, Vec3 position);
/* Tells the levels of a bridge apart by height. */
int course_nearest(const Course *course, Vec3 position);

/* Where the placement's copy stands, at the height of the road. */
Pose course_place(const Course *course, const Placement *placement, int copy, Random *random);
