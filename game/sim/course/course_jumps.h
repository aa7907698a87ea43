/* Jumps: ramps and hollows laid over the spline's own heights. */
#pragma once

#include "game/sim/course/course.h"

/* Where each part starts. Counted on from the start line, and not wrapped. */
typedef struct {
    int run_up, ramp, lip, landing, end;
} JumpStations;

JumpStations course_jump_stations(const Course *course, const Jump *jump);
void course_raise_jumps(Course *course);
