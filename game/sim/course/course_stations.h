/* The steps that turn a stretch of spline into stations, for a lap and for a branch alike. */
#pragma once

#include "game/sim/course/course.h"

#define STATION_SPACING_M 3.0f

/* From one place on the spline to another, `span` points further on. */
typedef struct {
    const Track *track;
    float from, span;
} Stretch;

float stretch_measure(Stretch stretch);
/* Fills in stations at even steps from its start. They are not yet oriented. */
void stretch_lay(Stretch stretch, float spacing_m, Station *stations, int count);

/* Gives a course whose length is known its spacing and its empty stations. */
void course_make_room(Course *course);
/* Works out the directions and curvature of the stations from `first` up to `end`, once only. */
void course_orient(Course *course, int first, int end);
void course_lay_sides(Course *course);
