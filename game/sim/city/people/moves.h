/* Chooses each person's clips from what they are doing, and makes their sounds. */
#pragma once

#include "game/sim/city/people/crowd.h"

/* One tick, after they have moved. `before` is how they were before that. */
void person_step_moves(City *city, Person *person, const Walker *before);
/* The part of that which plays the clips on, and sounds each footstep near a player. */
void person_advance_animation(City *city, Person *person, Vec3 feet, float moved_m);
/* With nothing to blend from, for someone who has just been put where they are. */
void person_start_moves(Person *person);

void person_play_action(Person *person, Deed action);
void person_stop_action(Person *person, Deed action);

/* Only if a player is near enough to notice. */
void people_play_effect(City *city, const Ref *effect, Vec3 at);
