/* Vectors, rotations and poses for the simulation. Every operation is written out in one order, so
 * it rounds the same way under any compiler. The world has x east, y north and z up, in metres. */
#pragma once

#include <math.h>

#define PI 3.14159265f
#define DEGREES (PI / 180)

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Quat;

typedef struct {
    Vec3 position;
    Quat rotation;
} Pose;

#define VEC3_UP ((Vec3){0, 0, 1})
#define VEC3_ONE ((Vec3){1, 1, 1})
/* Cars and models face -y, which puts +x on their left. */
#define VEC3_FORWARD ((Vec3){0, -1, 0})
#define VEC3_LEFT ((Vec3){1, 0, 0})
#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define POSE_IDENTITY ((Pose){.rotation = {0, 0, 0, 1}})

/* Not fminf and fmaxf: compilers differ on which zero those return. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}

static inline float lerpf(float from, float to, float share) {
    return from + (to - from) * share;
}

/* How far `value` is from `from` to `to`, held to 0..1. */
static inline float rampf(float from, float to, float value) {
    return clampf((value - from) / (to - from), 0, 1);
}

static inline float smooth_rampf(float from, float to, float value) {
    float share = rampf(from, to, value);
    return share * share * (3 - 2 * share);
}

static inline float approachf(float value, float target, float step) {
    return value + clampf(target - value, -step, step);
}

static inline float signf(float value) {
    return value < 0 ? -1.0f : 1.0f;
}

/* From -1 to 1 and back in straight lines, once for each whole number. */
static inline float zigzag(float phase) {
    return 4 * fabsf(phase - floorf(phase) - 0.5f) - 1;
}

/* For qsort. */
static inline int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * distance */
static inline Vec3 vec3_step(Vec3 from, Vec3 direction, float distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, float share) {
    return vec3_step(from, vec3_sub(to, from), share);
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* A vector too short to have a direction gives "up". */
static inline Vec3 vec3_unit(Vec3 v) {
    float length = vec3_length(v);
    return length > 1e-9f ? vec3_scale(v, 1 / length) : VEC3_UP;
}

/* The part of `v` that lies in the plane with this unit normal. */
static inline Vec3 vec3_on_plane(Vec3 v, Vec3 normal) {
    return vec3_step(v, normal, -vec3_dot(v, normal));
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z)};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z)};
}

static inline Quat quat_around(Vec3 unit_axis, float angle_rad) {
    Vec3 axis = vec3_scale(unit_axis, sinf(angle_rad / 2));
    return (Quat){axis.x, axis.y, axis.z, cosf(angle_rad / 2)};
}

/* Turns by `b`, then by `a`. */
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

static inline Quat quat_unit(Quat q) {
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-9f))
        return QUAT_IDENTITY;
    return (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 axis = {q.x, q.y, q.z};
    Vec3 twice_cross = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_step(v, twice_cross, q.w), vec3_cross(axis, twice_cross));
}

/* About x, then y, then z. */
static inline Quat quat_from_degrees(Vec3 angles) {
    Quat x = quat_around((Vec3){1, 0, 0}, angles.x * DEGREES);
    Quat y = quat_around((Vec3){0, 1, 0}, angles.y * DEGREES);
    return quat_mul(quat_around(VEC3_UP, angles.z * DEGREES), quat_mul(y, x));
}

/* The shortest turn that takes one unit vector to another. */
static inline Quat quat_between(Vec3 from, Vec3 to) {
    float cosine = vec3_dot(from, to);
    if (cosine < -0.9999f) {
        Vec3 other = fabsf(from.z) < 0.9f ? VEC3_UP : VEC3_LEFT;
        return quat_around(vec3_unit(vec3_on_plane(other, from)), PI);
    }
    Vec3 axis = vec3_cross(from, to);
    return quat_unit((Quat){axis.x, axis.y, axis.z, 1 + cosine});
}

/* Stands a car or a model on a surface with the unit normal `up`, facing along `forward`. */
static inline Quat quat_facing(Vec3 forward, Vec3 up) {
    Quat tilt = quat_between(VEC3_UP, up);
    Vec3 level = quat_rotate(quat_inverse(tilt), forward);
    return quat_mul(tilt, quat_around(VEC3_UP, atan2f(level.x, -level.y)));
}

static inline Quat quat_lerp(Quat from, Quat to, float share) {
    float sign = signf(from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w);
    return quat_unit((Quat){lerpf(from.x, sign * to.x, share), lerpf(from.y, sign * to.y, share),
                            lerpf(from.z, sign * to.z, share), lerpf(from.w, sign * to.w, share)});
}

static inline Vec3 pose_to_world(Pose pose, Vec3 local) {
    return vec3_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline Vec3 pose_to_local(Pose pose, Vec3 world) {
    return quat_rotate(quat_inverse(pose.rotation), vec3_sub(world, pose.position));
}

static inline Pose pose_compose(Pose parent, Pose local) {
    return (Pose){pose_to_world(parent, local.position), quat_mul(parent.rotation, local.rotation)};
}

static inline Pose pose_lerp(Pose from, Pose to, float share) {
    return (Pose){vec3_lerp(from.position, to.position, share),
                  quat_lerp(from.rotation, to.rotation, share)};
}
