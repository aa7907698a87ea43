#include "game/sim/ai/recovery.h"

#include "game/sim/units.h"

enum {
    BLOCKED_TICKS = TICKS_PER_SECOND * 3 / 4,
    SHORTEST_REVERSE_TICKS = TICKS_PER_SECOND * 3 / 2,
    LONGEST_LEG_TICKS = 4 * TICKS_PER_SECOND,
    IMPATIENT_TICKS = 6 * TICKS_PER_SECOND,
    GIVE_UP_TICKS = 15 * TICKS_PER_SECOND,
};

#define STANDSTILL_MPS 0.4f
#define MANOEUVRE_MPS 4.5f
#define LINED_UP_RAD 0.6f
#define FACING_AWAY_RAD 1.2f

static const Field FIELDS[] = {
    FIELD(Recovery, best_m, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    FIELD(Recovery, stuck_ticks, FIELD_INT, .max = 1e9),
    FIELD(Recovery, blocked_ticks, FIELD_INT, .max = 1e9),
    FIELD(Recovery, leg_ticks, FIELD_INT, .max = 1e9),
    FIELD(Recovery, reversing, FIELD_BOOL),
    {0},
};
const Schema RECOVERY_STATE = {"recovery", sizeof(Recovery), FIELDS};

void recovery_watch(Recovery *recovery, float at_m, float gained_m) {
    recovery->stuck_ticks++;
    if (gained_m > 1) {
        recovery->best_m = at_m;
        recovery->stuck_ticks = 0;
    }
}

static bool should_change_direction(const Recovery *recovery, const Seat *seat, float bearing_rad) {
    if (recovery->blocked_ticks > BLOCKED_TICKS)
        return true;
    if (recovery->reversing)
        return recovery->leg_ticks > LONGEST_LEG_TICKS ||
               (recovery->leg_ticks > SHORTEST_REVERSE_TICKS && fabsf(bearing_rad) < LINED_UP_RAD);
    /* Moving, but to no purpose: along a wall, or with its wheels spinning. */
    return recovery->stuck_ticks > LONGEST_LEG_TICKS && recovery->leg_ticks > LONGEST_LEG_TICKS &&
           seat->speed_mps < 2;
}

bool recovery_drive(Recovery *recovery, const Seat *seat, Vec3 target, Controls *controls) {
    bool moving = fabsf(seat->speed_mps) > STANDSTILL_MPS;
    recovery->blocked_ticks = moving ? 0 : recovery->blocked_ticks + 1;
    recovery->leg_ticks++;
    Vec3 away = vec3_sub(target, seat->center);
    if (moving && !recovery->reversing && recovery->stuck_ticks < BLOCKED_TICKS &&
        vec3_dot(away, seat->nose) > 0.5f * vec3_length(away))
        return false;

    float bearing_rad = seat_bearing_rad(seat, target);
    if (should_change_direction(recovery, seat, bearing_rad)) {
        recovery->reversing = !recovery->reversing;
        recovery->blocked_ticks = recovery->leg_ticks = 0;
    }
    if (!recovery->reversing && fabsf(bearing_rad) < FACING_AWAY_RAD)
        return false;
    /* Going backwards, the opposite lock swings the nose the same way. */
    float steering = clampf(2.5f * bearing_rad, -1, 1) * (seat->speed_mps < 0 ? -1.0f : 1.0f);
    float goal_mps = recovery->reversing ? -MANOEUVRE_MPS : MANOEUVRE_MPS;
    *controls = controls_for(steering, clampf(0.5f * (goal_mps - seat->speed_mps), -1, 1));
    return true;
}

bool recovery_is_impatient(const Recovery *recovery) {
    return recovery->stuck_ticks > IMPATIENT_TICKS;
}

bool recovery_has_failed(const Recovery *recovery) {
    return recovery->stuck_ticks > GIVE_UP_TICKS;
}
