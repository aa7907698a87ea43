/* Flocks that feed on the verges, take off when a car comes, wheel about and settle again. */
#pragma once

#include "game/sim/snapshot.h"

enum { BIRDS_PER_FLOCK = 14 };

typedef struct {
    Vec3 perch, position, velocity_mps;
    float heading_rad;
    float whim;    /* from 0 to 1; sets it apart from its neighbours */
    float aloft_s; /* since it took off, or 0 on the ground */
} Bird;

typedef struct {
    Vec3 center;
    float calm_s; /* since a car was last near */
    Bird birds[BIRDS_PER_FLOCK];
} Flock;

typedef struct {
    GROWING(Flock) flocks;
    const Model *model;
    Color color;
    float now_s;
} Birds;

/* Puts the flocks of the track's sky on the ground, in place of any that there were. */
void birds_settle(Birds *birds, const Course *course);
/* Gives a flock that has just been put up, if there is one. */
const Flock *birds_update(Birds *birds, const Snapshot *snapshot, float seconds);
Drawable bird_drawable(const Birds *birds, const Bird *bird);
void birds_free(Birds *birds);
