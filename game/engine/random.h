/* A seeded generator (SplitMix64), and smooth noise from the same mixing.
 * C does not order a call's arguments or an initializer's values: draw one number per statement. */
#pragma once

#include <stdint.h>

#include "common/fields/fields.h"
#include "game/engine/vec.h"

typedef struct {
    uint64_t state;
} Random;

static inline uint32_t random_next(Random *random) {
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline float random_unit(Random *random) {
    return (float)(random_next(random) >> 8) * 0x1p-24f;
}

static inline float random_between(Random *random, float low, float high) {
    return lerpf(low, high, random_unit(random));
}

static inline float random_in(Random *random, Range range) {
    return random_between(random, range.min, range.max);
}

/* A unit vector within `half_angle_rad` of "up", evenly spread. */
static inline Vec3 random_in_cone(Random *random, float half_angle_rad) {
    float height = random_between(random, cosf(half_angle_rad), 1);
    float bearing = random_between(random, 0, 2 * PI);
    float reach = sqrtf(maxf(0, 1 - height * height));
    return (Vec3){reach * cosf(bearing), reach * sinf(bearing), height};
}

static inline float noise_corner(uint32_t seed, int x, int y, int period) {
    uint64_t cell = (uint64_t)((uint32_t)x % period) << 32 | (uint32_t)y % period;
    return random_unit(&(Random){cell * 0x2545f4914f6cdd1d + seed});
}

/* From 0 to 1, with features one unit apart. For x, y >= 0 it repeats after `period` units. */
static inline float noise_at(uint32_t seed, float x, float y, int period) {
    int column = (int)floorf(x), row = (int)floorf(y);
    float across = smooth_rampf(0, 1, x - (float)column), up = smooth_rampf(0, 1, y - (float)row);
    float lower = lerpf(noise_corner(seed, column, row, period),
                        noise_corner(seed, column + 1, row, period), across);
    float upper = lerpf(noise_corner(seed, column, row + 1, period),
                        noise_corner(seed, column + 1, row + 1, period), across);
    return lerpf(lower, upper, up);
}
