/* Karts that have come between the camera and the player's. They are tall and race nose to tail, so
 * they are drawn see-through. */
#pragma once

#include "game/sim/snapshot.h"

typedef struct {
    int count;
    int numbers[MAX_CARS];
    float opacities[MAX_CARS];
} Tailgaters;

Tailgaters tailgaters_find(const Snapshot *snapshot, float blend, Pose eye);

/* The index of the one that the drawable is part of, or -1. */
int tailgaters_owner(const Tailgaters *tailgaters, const Snapshot *snapshot,
                     const Drawable *drawable);
