/* Geometry as seen from above. */
#pragma once

#include <stdbool.h>

#include "game/engine/vec.h"

static inline Vec3 level(Vec3 v) {
    return (Vec3){v.x, v.y, 0};
}

static inline Vec3 level_between(Vec3 from, Vec3 to) {
    return level(vec3_sub(to, from));
}

static inline float level_distance_m(Vec3 a, Vec3 b) {
    return vec3_length(level_between(a, b));
}

static inline bool level_within(Vec3 a, Vec3 b, float distance_m) {
    Vec3 between = level_between(a, b);
    return vec3_dot(between, between) < distance_m * distance_m;
}

/* North if it has no direction. */
static inline Vec3 level_unit(Vec3 v) {
    float length = vec3_length(level(v));
    return length > 1e-6f ? vec3_scale(level(v), 1 / length) : (Vec3){0, 1, 0};
}

static inline Vec3 level_left(Vec3 ahead) {
    return (Vec3){-ahead.y, ahead.x, 0};
}

static inline Vec3 at_most(Vec3 v, float length) {
    float own = vec3_length(v);
    return own > length ? vec3_scale(v, length / own) : v;
}

static inline Vec3 raised(Vec3 point, float height_m) {
    return (Vec3){point.x, point.y, point.z + height_m};
}

/* About z; 0 faces -y. */
static inline float heading_along(Vec3 direction) {
    return atan2f(direction.x, -direction.y);
}

static inline Vec3 heading_ahead(float heading_rad) {
    return (Vec3){sinf(heading_rad), -cosf(heading_rad), 0};
}

static inline float heading_of(Pose pose) {
    return heading_along(quat_rotate(pose.rotation, VEC3_FORWARD));
}

/* The same turn by the shorter way round. A whole one is `full`. */
static inline float shorter_turn(float turn, float full) {
    return turn - full * floorf(turn / full + 0.5f);
}
