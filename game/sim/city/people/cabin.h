/* The inside of a car as it is seen in town. People are placed by its model's sockets "door",
 * "seat" and "rear_seat", and are drawn as much smaller as it takes to fit under its roof. */
#pragma once

#include "game/sim/city/people/figure.h"

/* Takes the model's own racer out of a car, and clears its glass if it is near the eye. It leaves
 * any other drawable alone. */
void cabin_show(Drawable *car, Vec3 eye);
/* Whether someone who sits in it could be seen. */
bool cabin_is_seen_into(const Model *model, Vec3 position, Vec3 eye);

/* Takes someone whom person_look_seat has seated back over the sill, towards where they stood,
 * until they are that share of the way `inside`. `side` is 1 on the left, -1 on the right and 0 on
 * top. */
void person_look_in_doorway(PersonLook *look, const Drawable *car, Pose standing, float side,
                            float inside);
