/* How fast a car can go round a course, taken as a point with the car's limits. */
#pragma once

#include "game/sim/car/car.h"
#include "game/sim/course/course.h"

/* The racing line, and the two sides of the road for when other cars are in the way. */
typedef enum { PATH_LINE, PATH_LEFT, PATH_RIGHT, PATH_COUNT } Path;

/* How each path bends at each station. It is the same for every car. */
typedef struct Paths Paths;

Paths *paths_new(const Course *course);
void paths_free(Paths **paths);

typedef struct {
    /* The most from which the car still makes every corner and jump that follows. */
    float limit_mps[PATH_COUNT];
    int apex; /* the station of the next corner that it must slow for */
} PlanStep;

/* One step for each station, for a car that uses this share of its grip. The caller frees it. */
PlanStep *speed_plan_new(const Paths *paths, const Car *car, float grip_share);

/* A flying lap of the racing line with all of the car's grip and power, no nitro, no time lost to
 * gear changes, and no lifting for jumps. */
float ideal_lap_s(const Paths *paths, const Car *car);
