#include "game/sim/course_check.h"

#include <stdio.h>

#include "common/memory.h"
#include "game/sim/course_crossings.h"
#include "game/sim/course_jumps.h"

static bool check_station(const Course *course, int index, Error *reason) {
    const Station *station = &course->stations[index], *next = course_station(course, index + 1);
    float tightest_m = station->half_width_m + INSIDE_OF_CORNER_M;
    if (vec3_dot(station->forward, next->forward) < 0.5f)
        return error_set(reason, "the road doubles back");
    if (fabsf(station->curvature) * tightest_m > 1)
        return error_set(reason, "a road this wide needs a radius of %.1f m, and has %.1f m",
                         tightest_m, 1 / fabsf(station->curvature));
    if (fabsf(station->forward.z) > 0.5f)
        return error_set(reason, "the road is steeper than 30 degrees");
    return true;
}

int course_first_fault(const Course *course, Error *reason) {
    for (int i = 0; i < course->count; i++)
        if (!check_station(course, i, reason))
            return i;
    return -1;
}

static bool check_jump(const Course *course, int number, Error *err) {
    const Jump *jumps = course->track->jumps.items;
    JumpStations at = course_jump_stations(course, &jumps[number]);
    if (at.run_up <= 0 || (float)at.end * course->spacing_m > course->length_m - GRID_LENGTH_M)
        return error_set(err, "jumps[%d], with its run-up and landing, reaches the starting grid",
                         number);
    for (int other = 0; other < number; other++) {
        JumpStations before = course_jump_stations(course, &jumps[other]);
        if (at.ramp < before.landing && before.ramp < at.landing)
            return error_set(err, "jumps[%d] overlaps jumps[%d]", number, other);
    }
    return true;
}

bool course_check(const Track *track, Error *err) {
    float length_m = course_measure(track);
    if (length_m < SHORTEST_LAP_M || length_m > LONGEST_LAP_M)
        return error_set(err, "the lap is %.0f m long, expected %.0f to %.0f", length_m,
                         SHORTEST_LAP_M, LONGEST_LAP_M);
    AUTO(course_free) Course *course = course_stake_out(track);
    for (int i = 0; i < track->jumps.count; i++)
        if (!check_jump(course, i, err))
            return false;
    Error reason;
    int fault = course_first_fault(course, &reason);
    return fault < 0 ||
           error_set(err, "%s at points[%d]", reason.message, course_point_near(course, fault));
}

static void consider_clash(void *context, const Meeting *meeting) {
    Meeting *worst = context;
    if (meeting->rise_m < LEAST_HEADROOM_M && meeting->between_m < worst->between_m)
        *worst = *meeting;
}

bool course_find_clash(const Course *course, int stations[2]) {
    Meeting worst = {0};
    course_visit_meetings(course, 0, consider_clash, &worst);
    stations[0] = worst.lower < worst.upper ? worst.lower : worst.upper;
    stations[1] = worst.lower + worst.upper - stations[0];
    return worst.between_m < 0;
}

void course_warn(const Track *track, const char *program) {
    AUTO(course_free) Course *course = course_survey(track);
    int stations[2];
    if (course_find_clash(course, stations))
        fprintf(stderr,
                "%s: warning: %s: the road at points[%d] runs into the road at points[%d]; move "
                "them apart, narrow their run-off, or raise one by %.1f m for a bridge\n",
                program, track->asset.file, course_point_near(course, stations[0]),
                course_point_near(course, stations[1]), LEAST_HEADROOM_M);
}
