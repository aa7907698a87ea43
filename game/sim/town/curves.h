/* Lines seen from above, for laying out roads and what runs along them. */
#pragma once

#include "common/memory.h"
#include "game/engine/level.h"
#include "game/sim/town/town.h"

/* A point and its level directions. */
typedef struct {
    Vec3 at, forward, left;
} Frame;

typedef GROWING(Vec3) Polyline;

static inline void polyline_free(Polyline *line) {
    memory_release((void *)&line->items);
}

static inline Vec3 at_height(Vec2 point, float z) {
    return (Vec3){point.x, point.y, z};
}

static inline Frame frame_facing(Vec3 at, Vec3 direction) {
    Vec3 forward = vec3_unit(level(direction));
    return (Frame){at, forward, {-forward.y, forward.x, 0}};
}

/* Faces as a model does that is turned by so much. */
static inline Frame frame_turned(Vec3 at, float turn_rad) {
    return frame_facing(at, (Vec3){sinf(turn_rad), -cosf(turn_rad), 0});
}

static inline Frame frame_moved(Frame frame, float forward_m, float left_m) {
    frame.at = vec3_step(vec3_step(frame.at, frame.forward, forward_m), frame.left, left_m);
    return frame;
}

static inline Vec3 frame_beside(Frame frame, float left_m) {
    return vec3_step(frame.at, frame.left, left_m);
}

static inline Frame frame_reversed(Frame frame) {
    return (Frame){frame.at, vec3_scale(frame.forward, -1), vec3_scale(frame.left, -1)};
}

static inline Pose frame_pose(Frame frame) {
    return (Pose){frame.at, quat_facing(frame.forward, VEC3_UP)};
}

/* From one level direction to another; positive to the left. */
float turn_between_rad(Vec3 from, Vec3 to);
/* How far from `from` to `to` the point is nearest, from 0 to 1, seen from above. */
float segment_share(Vec3 from, Vec3 to, Vec3 point);

/* The smooth way from one frame to another. */
typedef struct {
    Vec3 controls[4];
} Curve;

Curve curve_between(Frame from, Frame to);
Frame curve_frame(const Curve *curve, float share);
/* Adds `pieces` + 1 points. */
void polyline_add_curve(Polyline *line, Frame from, Frame to, int pieces);

/* The same line with its points evenly spaced, at most `step_m` apart. */
typedef struct {
    Vec3 *points;
    int count;
    float length_m, step_m;
} EvenLine;

EvenLine polyline_even(const Polyline *line, float step_m, Arena *arena);

/* Held to the road's ends. */
Frame road_frame(const TownRoad *road, float along_m);
/* Looking out of the junction at that end, from so far out of its middle. */
Frame road_frame_from(const TownRoad *road, int end, float out_m);
