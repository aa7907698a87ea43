/* Building a course's branches and their junctions. */
#pragma once

#include "game/sim/course/course.h"

/* Finds where on the main lap each branch leaves and returns. */
void course_mark_forks(Course *course);
/* Along the branch's own stretch of spline. It is safe on a track that has not been checked. */
float course_measure_branch(const Course *course, int branch);
/* Gives each fork its route and junctions, and adds the branches' stations to the course's. */
void course_lay_branches(Course *course);
/* Hands back to the routes the bridges and junctions that were found on the whole course. */
void course_update_routes(Course *course);
void course_free_branches(Course *course);
