/* The AI that drives a kart, through the same controls as a player. Its parts are in ai/. */
#pragma once

#include "game/sim/ai/recovery.h"
#include "game/sim/course/track.h"
#include "game/sim/kart/pack.h"

typedef struct {
    float look_ahead_s;
} PilotTuning;

typedef struct {
    int32_t route; /* that it follows, or means to at the next fork */
    Ref wheels;    /* that it must pick up for that */
    float aim_m;   /* left of the centre line */
    Vec3 prize;    /* a pick-up that it is going for */
    bool has_prize;
    float dodge_m; /* where it keeps to while it dodges */
    int32_t dodge_ticks;
    int32_t drift; /* the side that it holds the button for: 1 left, -1 right, or 0 */
    int32_t item_ticks, ability_ticks; /* for which each has been ready */
    Recovery recovery;
    int32_t last_branch;
    int32_t branches_taken[MAX_BRANCHES];
} Pilot;

extern const Schema PILOT_TUNING, PILOT_STATE;

/* Sets the kart's controls, if it has a pilot. */
void pilot_drive(const Karter *self, const Pack *pack);
/* It does nothing in a race of cars. */
void pilot_system(void *game);
