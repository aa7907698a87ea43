/* The simulation's part in effects: it notes which were set off, and delivers their impulses. */
#pragma once

#include "game/engine/defs/effect.h"

enum { MAX_EFFECTS_A_TICK = 64, MAX_WAITING_BLASTS = 256 };

typedef struct {
    const Effect *effect;
    Pose pose;
    Vec3 velocity_mps;
} PlayedEffect;

typedef struct {
    const ImpulseCue *cue;
    Vec3 position;
    int tick;
} Blast;

typedef struct {
    PlayedEffect played[MAX_EFFECTS_A_TICK]; /* in the last tick */
    int played_count;
    Blast blasts[MAX_WAITING_BLASTS];
    int blast_count;
} Effects;

/* A NULL effect does nothing. */
void effects_play(Effects *effects, const Effect *effect, Pose pose, Vec3 velocity_mps, int tick);
void blast_system(void *game);
