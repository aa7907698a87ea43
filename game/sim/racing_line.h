/* The line that AI drivers follow, and how fast a given car can go along it. */
#pragma once

#include "game/sim/car.h"
#include "game/sim/course.h"

/* Of the circle through three points, seen from above; positive turning left. */
float curvature_through(Vec3 before, Vec3 at, Vec3 after);

/* Sets every station's line_offset_m and line_curvature. */
void racing_line_lay(Course *course);

/* Fills in one speed for each station, for a car that uses this share of its grip. */
void racing_line_speeds(const Course *course, const Car *car, float grip_share, float *speeds_mps);
