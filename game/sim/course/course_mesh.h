/* The triangles that cars drive on and run into, each with its material. */
#pragma once

#include "game/sim/course/course.h"

void course_mesh_build(Course *course);
