/* Racing other cars: leaving room, following, passing and defending. */
#pragma once

#include "game/sim/ai/skill.h"
#include "game/sim/ai/speed_plan.h"
#include "game/sim/ai/steering.h"

/* What a driver remembers from tick to tick. */
typedef struct {
    Range lane_m;    /* the offsets that it keeps between; within them it follows the line */
    float aim_m;     /* the offset that it last aimed for */
    float held_up_s; /* grows behind a slower car, and fades */
    float cover;     /* the side that it defends: 1 left, -1 right, or 0 */
    float rest_s;    /* until it may defend again */
} Racecraft;

extern const Schema RACECRAFT_STATE;

typedef struct {
    const Race *race;
    int number;
    const Seat *seat;
    const Skill *skill;
    const PlanStep *plan;
    const Station *ahead; /* where it is looking */
} Outlook;

typedef struct {
    float aim_m;
    float gain_mps2; /* the most that the cars ahead allow */
    bool abreast, passing;
} Move;

Racecraft racecraft_from(float offset_m);
Move racecraft_step(Racecraft *craft, const Outlook *outlook);
