/* How high the land would like to be at any place: level with the road beside it, rising to hills
 * and mountains, and falling to the water. */
#pragma once

#include "common/memory.h"
#include "game/sim/course/course.h"

/* Land that should be dry stays this far above the water. */
#define FREEBOARD_M 0.8f

typedef struct {
    float x, y, z, reach_m;
    float weight; /* of its height: a bridge or a waterway has next to none */
    int station;  /* among all that are laid */
    bool on_branch;
} RoadSample;

typedef struct {
    const Course *course;
    const Land *land;
    GROWING(RoadSample) road;
    Vec3 low, high; /* the corners of a box round the road */
    Vec3 seaward;
    float coast_m; /* along `seaward` */
} Landform;

/* Where to start looking for the nearest station, among all that are laid. */
typedef struct {
    int on_lap, on_branch; /* the second is 0 on a track with no branches */
} NearStations;

typedef struct {
    float z;
    float clearance_m; /* roughly, from the nearest barrier */
    float inland_m;    /* from the shore; negative in the water */
    NearStations near;
} Relief;

void landform_open(Landform *form, const Course *course);
void landform_close(Landform *form);
Relief landform_at(const Landform *form, Vec3 at);

/* From 0 to 1, with features `size_m` apart. Each `layer` is a different pattern. */
float land_noise(const Land *land, Vec3 at, float size_m, int layer);
