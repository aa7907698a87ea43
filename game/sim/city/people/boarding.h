/* Getting into and out of cars, and the doors that swing meanwhile. */
#pragma once

#include "game/sim/city/people/seats.h"

/* Nobody gets in or out of a car that is going faster. */
#define BOARDING_MPS 2.0f
#define DOOR_RADPS 4.5f

/* For someone who stands on that doorstep. */
void boarding_begin(City *city, Person *person, CarSeat seat, Doorstep step);
/* For someone seated: by their own door, the other, or the roof. False if there is no way out. */
bool boarding_begin_leaving(City *city, Person *person);

/* Both take no time. */
void boarding_seat(City *city, Person *person, CarSeat seat);
void boarding_unseat(City *city, Person *person);

/* One tick of someone who is with a car. */
void boarding_step(City *city, Person *person);
/* One tick of every door that is open, after everyone's step. */
void doors_step(City *city);
