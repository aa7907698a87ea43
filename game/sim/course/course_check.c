#include "game/sim/course/course_check.h"

#include <stdio.h>

#include "common/memory.h"
#include "game/sim/course/course_branches.h"
#include "game/sim/course/course_crossings.h"
#include "game/sim/course/course_jumps.h"
#include "game/sim/course/route.h"

/* More than this between a junction's two roads would trip a kart. */
#define HIGHEST_STEP_M 0.08f

static bool check_station(const Course *course, int index, Error *reason) {
    const Station *station = &course->stations[index], *next = course_station(course, index + 1);
    float tightest_m = station->half_width_m + INSIDE_OF_CORNER_M;
    if (vec3_dot(station->forward, next->forward) < 0.5f)
        return error_set(reason, "the road doubles back");
    if (fabsf(station->curvature) * tightest_m > 1)
        return error_set(reason, "a road this wide needs a radius of %.1f m, and has %.1f m",
                         tightest_m, 1 / fabsf(station->curvature));
    if (vec3_dot(station->left, next->left) < 0.97f && station->rolled)
        return error_set(reason, "the road rolls too quickly");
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

/* Such as "points[3]" or "branches[0].points[2]". */
static KeyText point_name(const Course *course, RoutePlace place) {
    const Course *lap = course_route(course, place.route);
    int point = course_point_near(lap, place.station);
    if (!place.route)
        return key_path_text(&(KeyPath){&(KeyPath){NULL, "points"}, NULL, point});
    const Branch *branch = &course->track->branches.items[place.route - 1];
    point = (int)clampf((float)(point - branch->from - 1), 0, (float)branch->points.count - 1);
    KeyPath owner = {&(KeyPath){NULL, "branches"}, NULL, place.route - 1};
    return key_path_text(&(KeyPath){&(KeyPath){&owner, "points"}, NULL, point});
}

static bool check_route(const Course *course, int route, Error *err) {
    const Course *lap = course_route(course, route);
    for (int i = 0; i < lap->track->jumps.count; i++)
        if (!check_jump(lap, i, err))
            return route && error_wrap(err, "branches[%d]", route - 1);
    Error reason;
    int fault = course_first_fault(lap, &reason);
    return fault < 0 || error_set(err, "%s at %s", reason.message,
                                  point_name(course, (RoutePlace){route, fault}).text);
}

static bool check_grid(const Course *course, Error *err) {
    for (int i = -(int)(GRID_LENGTH_M / course->spacing_m); i <= 0; i++)
        if (course_station(course, i)->rolled)
            return error_set(err, "the road rolls on the starting grid, at points[%d]",
                             course_point_near(course, course_wrap(course, i)));
    return true;
}

static bool check_fork(const Course *course, int number, Error *err) {
    const Fork *fork = &course->forks[number];
    if (fork->last <= fork->first + 1 ||
        (float)fork->last * course->spacing_m > course->length_m - GRID_LENGTH_M)
        return error_set(err, "branches[%d] reaches the starting grid", number);
    if (number && fork->first <= fork[-1].last)
        return error_set(err, "branches[%d] starts before branches[%d] has ended", number,
                         number - 1);
    float length_m = course_measure_branch(course, number);
    return length_m <= course->length_m ||
           error_set(err, "branches[%d] is %.0f m long, and the whole lap only %.0f m", number,
                     length_m, course->length_m);
}

static bool check_junction(const Course *course, int number, int end, Error *err) {
    const Branch *branch = &course->track->branches.items[number];
    const Junction *junction = &course->forks[number].junctions[end];
    int point = end == AT_FORK ? branch->from : branch->to;
    if (!junction->parts)
        return error_set(err, "branches[%d] does not get clear of the main road near points[%d]",
                         number, point);
    return junction->step_m <= HIGHEST_STEP_M ||
           error_set(err,
                     "branches[%d] makes a step of %.2f m with the main road near points[%d]; keep "
                     "both level and unbanked until they have parted",
                     number, junction->step_m, point);
}

static bool check_branches(const Course *staked, Error *err) {
    for (int i = 0; i < staked->fork_count; i++)
        if (!check_fork(staked, i, err))
            return false;
    AUTO(course_free) Course *course = course_survey(staked->track);
    for (int i = 0; i < course->fork_count; i++)
        if (!check_route(course, i + 1, err) || !check_junction(course, i, AT_FORK, err) ||
            !check_junction(course, i, AT_MERGE, err))
            return false;
    return true;
}

bool course_check(const Track *track, Error *err) {
    float length_m = course_measure(track);
    if (length_m < SHORTEST_LAP_M || length_m > LONGEST_LAP_M)
        return error_set(err, "the lap is %.0f m long, expected %.0f to %.0f", length_m,
                         SHORTEST_LAP_M, LONGEST_LAP_M);
    AUTO(course_free) Course *course = course_stake_out(track);
    return check_route(course, 0, err) && check_grid(course, err) &&
           (!course->fork_count || check_branches(course, err));
}

typedef struct {
    const Station *stations;
    Meeting worst;
} ClashSearch;

static void consider_clash(void *context, const Meeting *meeting) {
    ClashSearch *search = context;
    if (search->stations[meeting->lower].in_junction &&
        search->stations[meeting->upper].in_junction)
        return;
    if (meeting->rise_m < LEAST_HEADROOM_M && meeting->between_m < search->worst.between_m)
        search->worst = *meeting;
}

bool course_find_clash(const Course *course, int stations[2]) {
    ClashSearch search = {course->stations};
    course_visit_meetings(course, 0, consider_clash, &search);
    Meeting worst = search.worst;
    stations[0] = worst.lower < worst.upper ? worst.lower : worst.upper;
    stations[1] = worst.lower + worst.upper - stations[0];
    return worst.between_m < 0;
}

void course_warn(const Track *track, const char *program) {
    if (track->town.target)
        return;
    AUTO(course_free) Course *course = course_survey(track);
    int stations[2];
    if (course_find_clash(course, stations))
        fprintf(stderr,
                "%s: warning: %s: the road at %s runs into the road at %s; move "
                "them apart, narrow their run-off, or raise one by %.1f m for a bridge\n",
                program, track->asset.file,
                point_name(course, route_place_of_laid(course, stations[0])).text,
                point_name(course, route_place_of_laid(course, stations[1])).text,
                LEAST_HEADROOM_M);
}
