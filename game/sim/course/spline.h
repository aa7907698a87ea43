/* The closed, uniform cubic B-spline that a track's points describe. */
#pragma once

#include "game/sim/course/track.h"

enum { SPLINE_ORDER = 4 };

/* The points that shape the spline at one place, and how much each counts. */
typedef struct {
    int indices[SPLINE_ORDER];
    float weights[SPLINE_ORDER];
} SplineBlend;

static inline SplineBlend spline_blend(int point_count, float point) {
    float t = point - (float)(int)point, s = 1 - t;
    SplineBlend blend = {.weights = {s * s * s / 6, (3 * t * t * t - 6 * t * t + 4) / 6,
                                     (3 * s * s * s - 6 * s * s + 4) / 6, t * t * t / 6}};
    int first = ((int)point + point_count - 1) % point_count;
    for (int i = 0; i < SPLINE_ORDER; i++)
        blend.indices[i] = first + i < point_count ? first + i : first + i - point_count;
    return blend;
}

static inline Vec3 spline_position(const TrackPoint *points, const SplineBlend *blend) {
    /* Summed as offsets, so that a level road is level to the last bit, however high it lies. */
    Vec3 origin = points[blend->indices[1]].at, offset = {0};
    for (int i = 0; i < SPLINE_ORDER; i++)
        offset =
            vec3_step(offset, vec3_sub(points[blend->indices[i]].at, origin), blend->weights[i]);
    return vec3_add(origin, offset);
}
