/* How a kart's driver and parts move with what the kart is doing. All of it is for looks alone. */
#pragma once

#include "game/sim/components/look.h"

typedef enum {
    MOVE_IDLE,
    MOVE_STEER,
    MOVE_DRIFT,
    MOVE_BOOST,
    MOVE_TRICK,
    MOVE_HIT,
    MOVE_THROW,
    MOVE_ABILITY,
    MOVE_WIN,
    MOVE_FIRST_GAIT, /* one for each Gait, in that order */
    MOVE_COUNT = MOVE_FIRST_GAIT + 7,
} KartMove;

typedef struct {
    LIST(AnimatorTrack) moves[MOVE_COUNT];
} Animations;

/* Its fields are in the order of the moves, so their keys are the moves' names. */
extern const Schema ANIMATIONS_SCHEMA;

/* How strongly a move is playing, and how far into it the kart is. */
typedef struct {
    float weight, seconds;
} MoveCue;

/* Adds up all the moves. Tracks for joints and morphs that the model lacks are passed over, so that
 * models can share animations. */
void animations_play(const Animations *animations, const MoveCue cues[MOVE_COUNT], float ahead_s,
                     Look *look);
