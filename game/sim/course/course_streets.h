/* The course of a street race: a closed route through a town's junctions. It has no walls, so its
 * barriers are only where the street ends; a car that strays far past them is put back. */
#pragma once

#include "game/sim/course/course.h"

/* The stations alone, on a town that may be just surveyed. */
Course *streets_stake_out(const Track *track, const Town *town, bool parked_cars);
bool streets_check(const Track *track, Error *err);
