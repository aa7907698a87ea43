/* What befalls people on foot: cars that come at them, each other, and the water. Nobody is hurt.
 */
#pragma once

#include "game/sim/city/people/crowd.h"

/* Sets them leaping aside if a car is about to reach them. */
void mishap_look_out(const City *city, Person *person);
/* After they have moved: keeps them out of cars, or has one bowl them over. */
void mishap_meet_cars(City *city, Person *person);
/* Likewise eases them out of other people. */
void mishap_meet_people(const City *city, Person *person);
/* Puts someone ashore who has swum for too long, or has fallen out of the world. */
void mishap_rescue(City *city, Person *person);

void mishap_throw(Person *person, Vec3 velocity_mps);
/* One tick of someone who is tumbling or getting up. */
void mishap_step(City *city, Person *person);
