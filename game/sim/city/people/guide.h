/* The inputs with which a player would get somewhere on foot, for scenarios and the autopilot. They
 * change nothing in the city, so call one each tick and pass on what it gives. */
#pragma once

#include "game/sim/city/people/people.h"

/* Runs by the footways where it is far, and around cars. Within 0.3 m it gives no input at all. */
CityInput guide_to_point(const City *city, int player, Vec3 point);
/* To that seat's door, where it presses KEY_DOOR. It gives no input once they are getting in. */
CityInput guide_to_seat(const City *city, int player, CarSeat seat);
