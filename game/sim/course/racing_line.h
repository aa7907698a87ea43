/* The line that AI drivers follow. It depends on the road alone, so every car shares it. */
#pragma once

#include "game/sim/course/course.h"

/* From the middle of a car on the line to the edge of the road. */
#define LINE_MARGIN_M 1.35f

/* Of the circle through three points, seen from above; positive turning left. */
float curvature_through(Vec3 before, Vec3 at, Vec3 after);

/* Sets every station's line_offset_m and line_curvature. */
void racing_line_lay(Course *course);
/* Moves the line to the middle of the road, to measure what it is worth. */
void racing_line_centre(Course *course);
