/* A player's keys, as their person takes them. */
#pragma once

#include "game/sim/city/people/crowd.h"

/* One tick. KEY_DOOR gives them an order of their own choosing. */
Stride player_stride(City *city, Person *person);

/* What KEY_DOOR would have someone on foot get into. Its car is {0} if none is near. */
CarSeat player_seat_in_reach(const City *city, int player);
