/* The beam of light that stands on the player's goal, and the ring around its foot. */
#pragma once

#include "game/sim/city/city.h"
#include "game/view/scene/figure.h"

enum { GOAL_BEAM, GOAL_RING, GOAL_PARTS };

/* It points into itself, so it must stay where it is. */
typedef struct {
    Drawable drawables[GOAL_PARTS];
    Figure figures[GOAL_PARTS];
    Ghost ghosts[GOAL_PARTS];
} GoalMarker;

/* Returns how many of the ghosts there are to draw. */
int goal_marker_place(GoalMarker *marker, const Assets *assets, const Goal *goal, Vec3 eye);
