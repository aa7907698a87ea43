/* Which way to walk. Every answer follows from where one is now, so nothing need be remembered. */
#pragma once

#include "game/sim/city/city.h"

/* Whether one could walk straight there, with no wall, prop or drop in the way. */
bool way_is_open(const City *city, Vec3 from, Vec3 to);

/* -1 in a town that has none. */
int nearest_footway(const Town *town, Vec3 position);
/* The point of its middle line that is nearest. */
Vec3 footway_nearest_point(const Town *town, int footway, Vec3 position);

/* The goal, or if a car stands on it the nearest place beside that car. */
Vec3 way_reachable_goal(const City *city, Vec3 goal);
/* What to make for next, as far as cars go. */
Vec3 way_round_cars(const City *city, Vec3 from, Vec3 to);
/* What to make for next: by the footways from afar, and round walls and cars. */
Vec3 way_next_point(const City *city, Vec3 from, Vec3 goal);
/* These two do the same where cars stand at all angles, at a greater cost. */
Vec3 way_through_jam(const City *city, Vec3 from, Vec3 goal);
Vec3 way_next_point_in_jam(const City *city, Vec3 from, Vec3 goal);
