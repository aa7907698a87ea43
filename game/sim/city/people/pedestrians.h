/* People who are only passing by: where they come from, and where they stroll. */
#pragma once

#include "game/sim/city/people/crowd.h"

/* Once a tick: brings one on out of sight of each player who has too few about them. */
void pedestrians_top_up(City *city);
/* All at once, in sight or not. */
void pedestrians_fill(City *city, int player);
/* Whether nobody would miss them. */
bool pedestrian_can_go(const City *city, const Person *person);

/* Sets them off along the nearest footway. */
void stroll_begin(City *city, Person *person);
/* Every THINK_TICKS: sets the stroll's velocity. */
void stroll_think(City *city, Person *person);
bool stroll_is_in_road(const City *city, const Person *person);
