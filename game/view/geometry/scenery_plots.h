/* The room that scenery takes up, so that nothing is put inside anything else. */
#pragma once

#include "game/view/geometry/mesh.h"

/* Above this, a model may hang over the road and over lower things. */
#define OVERHEAD_M 4.5f

typedef enum { STOREY_LOW, STOREY_HIGH, STOREYS } Storey;

/* A model's measurements, in its own frame. Bounds with nothing in them have `low` above `high`. */
typedef struct {
    const Model *model;
    Bounds whole, storeys[STOREYS];
    Bounds base;     /* what touches the ground */
    float opening_m; /* from its middle to the nearest low part, as under an arch */
} Girth;

/* A rectangle on the map. */
typedef struct {
    Vec3 middle, across; /* `across` is the unit direction of half.x */
    Vec2 half;
} Plot;

typedef struct {
    Plot plot;
    Storey storey;
    int32_t next; /* 1 + the index of the next claim in its bucket, or 0 */
} Claim;

enum { PLOT_BUCKETS = 128 };

typedef struct {
    GROWING(Girth) girths;
    GROWING(Claim) claims;
    int32_t *buckets; /* a square of them, which repeats across the map */
} Plots;

void plots_open(Plots *plots);
void plots_close(Plots *plots);

Girth plots_measure(Plots *plots, const Model *model);

static inline bool bounds_empty(Bounds bounds) {
    return bounds.low.x > bounds.high.x;
}

Plot plot_of(Bounds bounds, Pose pose, Vec3 scale);
/* `x` and `y` run from -1 to 1. */
Vec3 plot_point(const Plot *plot, float x, float y);
/* From its middle to its edge, measured along a unit `axis`. */
float plot_reach(const Plot *plot, Vec3 axis);

bool plots_are_free(const Plots *plots, const Plot *plot, Storey storey);
void plots_claim(Plots *plots, const Plot *plot, Storey storey);
