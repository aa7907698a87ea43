/* Finds a few control points whose spline follows a path. */
#pragma once

#include "game/sim/course/track.h"
#include "game/tools/import/path.h"

typedef struct {
    TrackPoint *points;
    int count;
    float *places; /* on the spline, for each point of the path */
    float worst_miss_m;
    int worst_line;
} Fit;

/* Points stand closer together in corners. A `looseness` of 1 suits clean data; less gives more
 * points. */
void fit_spline(const CentreLine *path, float looseness, Fit *fit);
void fit_free(Fit *fit);

/* The line of the file that a place on the spline came from. */
int fit_line_at(const Fit *fit, const CentreLine *path, float point);
