/* Getting going again: backing out, turning round, and knowing when to give up. Stuck means no new
 * ground gained, whatever the cause. */
#pragma once

#include "game/sim/ai/steering.h"

typedef struct {
    float best_m;          /* the furthest that it has come */
    int32_t stuck_ticks;   /* since it last bettered that */
    int32_t blocked_ticks; /* at a standstill, in the direction that it is trying */
    int32_t leg_ticks;     /* since it changed direction */
    bool reversing;
} Recovery;

extern const Schema RECOVERY_STATE;

/* `gained_m` is the ground between `best_m` and where the car now is, `at_m`. */
void recovery_watch(Recovery *recovery, float at_m, float gained_m);
/* Takes over the controls, and says so, if the car must back out or turn round for the target. */
bool recovery_drive(Recovery *recovery, const Seat *seat, Vec3 target, Controls *controls);
/* It has waited long enough to nudge whatever is in its way. */
bool recovery_is_impatient(const Recovery *recovery);
bool recovery_has_failed(const Recovery *recovery);
