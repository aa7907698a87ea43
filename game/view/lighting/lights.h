/* Lights that move or flash. A frame has room for only a few, so the brightest nearby win. */
#pragma once

#include "game/engine/defs/preset.h"
#include "game/sim/snapshot.h"

typedef struct {
    Vec3 position;
    float radius_m;
    Vec3 color; /* times its brightness */
    Vec3 beam;  /* where a spotlight points; zero shines all round */
} PointLight;

/* Adds the light, or puts it in place of one that matters less. Gives the new count. */
int lights_offer(PointLight *lights, int count, int capacity, PointLight light, Vec3 eye);

/* How many of the cars, from the first, light the road. Karts race so close that the player's beam
 * serves for the pack, at far less cost. */
int headlights_count(const Snapshot *snapshot);

/* Both as one, with the car `blend` of the way from its previous pose. */
PointLight headlights_of(const CarStatus *car, float blend, float night);
