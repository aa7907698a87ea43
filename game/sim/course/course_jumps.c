#include "game/sim/course/course_jumps.h"

/* Enough for a car that respawns before it to pick up speed. */
#define RUN_UP_M 36.0f

static int stations_in(const Course *course, float length_m) {
    return (int)(length_m / course->spacing_m + 0.5f);
}

JumpStations course_jump_stations(const Course *course, const Jump *jump) {
    int lip = stations_in(course, course_distance_of(course, jump->point));
    int ramp = lip - stations_in(course, jump->ramp_m);
    int landing = lip + stations_in(course, jump->gap_m);
    return (JumpStations){ramp - stations_in(course, RUN_UP_M), ramp, lip, landing,
                          landing + stations_in(course, jump->landing_m)};
}

/* Curved for its first half, so that the springs take the load gradually, then straight, so that
 * the car leaves without pitching. */
static float ramp_lift_m(const Jump *jump, float share) {
    return jump->height_m * (share < 0.5f ? share * share : share - 0.25f) / 0.75f;
}

static float gap_lift_m(const Jump *jump, float share) {
    float hollow = smooth_rampf(0, 0.4f, share) * (1 - smooth_rampf(0.4f, 1, share));
    return jump->height_m * (1 - share) * (1 - share) - jump->depth_m * hollow;
}

static void raise_jump(Course *course, const Jump *jump) {
    JumpStations at = course_jump_stations(course, jump);
    for (int i = at.run_up; i < at.end; i++) {
        Station *station = &course->stations[course_wrap(course, i)];
        if (i < at.ramp) {
            station->jump = station->jump ?: JUMP_RUN_UP;
        } else if (i < at.lip) {
            station->jump = JUMP_RAMP;
            station->lift_m = ramp_lift_m(jump, rampf((float)at.ramp, (float)at.lip, (float)i));
        } else if (i < at.landing) {
            station->jump = JUMP_GAP;
            station->lift_m = gap_lift_m(jump, rampf((float)at.lip, (float)at.landing, (float)i));
        } else if (station->jump <= JUMP_RUN_UP) {
            station->jump = JUMP_LANDING;
        }
        if (i >= at.ramp && i < at.landing)
            station->center.z += station->lift_m;
    }
}

void course_raise_jumps(Course *course) {
    for (int i = 0; i < course->track->jumps.count; i++)
        raise_jump(course, &course->track->jumps.items[i]);
}
