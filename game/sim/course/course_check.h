/* Whether a track's spline makes a road. Every message names the point at fault. */
#pragma once

#include "game/sim/course/course.h"

#define SHORTEST_LAP_M 200.0f
#define LONGEST_LAP_M 30000.0f

/* Refuses a road that cannot be built. */
bool course_check(const Track *track, Error *err);

/* The first station at which the road is too tight or too steep to build, and why; or -1. */
int course_first_fault(const Course *course, Error *reason);

/* Whether a barrier or a low bridge stands in another part of the road, and between which two
 * stations. Such a track still loads. */
bool course_find_clash(const Course *course, int stations[2]);
/* Tells of a clash on stderr. */
void course_warn(const Track *track, const char *program);
