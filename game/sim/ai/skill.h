/* What tells the levels apart. None of it touches the car. */
#pragma once

#include "game/sim/race/setup.h"

typedef enum { NITRO_NEVER, NITRO_TO_PASS, NITRO_FREELY } NitroHabit;

typedef struct {
    float pace;            /* its share of the planned speeds */
    float throttle;        /* the furthest that it presses the pedal */
    float reaction_s;      /* to the start signal */
    float headway_s;       /* behind a car that it follows */
    float patience_s;      /* held up this long, it tries to pass */
    float defends_every_s; /* at most; 0 for never */
    NitroHabit nitro;
} Skill;

extern const Skill SKILLS[AI_LEVEL_COUNT];
