#include "game/sim/course/course_branches.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "game/sim/course/course_jumps.h"
#include "game/sim/course/course_stations.h"
#include "game/sim/course/route.h"

/* The two halves of a junction overlap by this much, so that no ray finds a crack between them. */
#define SEAM_OVERLAP_M 0.04f

enum { FEWEST_STATIONS = 8 };

/* A point shapes the spline as far as the second point on each side, so the roads start to part one
 * point before `from`. */
void course_mark_forks(Course *course) {
    const Track *track = course->track;
    course->fork_count = track->branches.count;
    for (int i = 0; i < course->fork_count; i++) {
        const Branch *branch = &track->branches.items[i];
        Fork *fork = &course->forks[i];
        fork->first =
            (int)(course_distance_of(course, (float)branch->from - 1) / course->spacing_m);
        fork->last =
            (int)(course_distance_of(course, (float)branch->to + 1) / course->spacing_m) + 1;
        for (int index = fork->first + 1; index < fork->last && index < course->count; index++)
            course->stations[index].fork = i + 1;
    }
}

static int points_added(const Branch *branch) {
    return branch->points.count - (branch->to - branch->from - 1);
}

static void route_track_free(Track **track) {
    if (*track) {
        free((*track)->points.items);
        free((*track)->jumps.items);
    }
    memory_release(track);
}

static TrackPoint branch_point(const Branch *branch, int index) {
    TrackPoint point = branch->points.items[index];
    point.surface = point.surface.target ? point.surface : branch->surface;
    point.runoff = point.runoff.target ? point.runoff : branch->runoff;
    point.barrier_look = point.barrier_look ?: branch->barrier_look;
    return point;
}

/* The track with the branch's points in place of the main road's, and only the branch's jumps. */
static Track *route_track_new(const Track *main, const Branch *branch) {
    Track *track = memory_copy(main, sizeof *main);
    track->branches.count = 0;
    track->points.count += points_added(branch);
    track->points.items = memory_zeroed(track->points.count, sizeof(TrackPoint));
    for (int i = 0; i < track->points.count; i++) {
        int own = i - branch->from - 1;
        track->points.items[i] = own < 0 ? main->points.items[i]
                                 : own < branch->points.count
                                     ? branch_point(branch, own)
                                     : main->points.items[i - points_added(branch)];
    }
    track->jumps.count = branch->jumps.count;
    track->jumps.items = memory_zeroed(branch->jumps.count + 1, sizeof(Jump));
    for (int i = 0; i < branch->jumps.count; i++) {
        track->jumps.items[i] = branch->jumps.items[i];
        track->jumps.items[i].point += (float)branch->from + 1;
    }
    return track;
}

static Stretch branch_stretch(const Course *course, int number, const Track *route_track) {
    const Fork *fork = &course->forks[number];
    float from = course->stations[fork->first].point, to = course->stations[fork->last].point;
    if (to < from)
        to += (float)course->track->points.count;
    to += (float)points_added(&course->track->branches.items[number]);
    return (Stretch){route_track, from, to - from};
}

float course_measure_branch(const Course *course, int branch) {
    AUTO(route_track_free)
    Track *track = route_track_new(course->track, &course->track->branches.items[branch]);
    return stretch_measure(branch_stretch(course, branch, track));
}

/* Outside the branch its stations are the main lap's very own, so the two meet without a step. */
static void lay_route(Course *course, int number) {
    const Branch *branch = &course->track->branches.items[number];
    Fork *fork = &course->forks[number];
    Course *route = fork->route = memory_zeroed(1, sizeof *route);
    route->track = fork->track = route_track_new(course->track, branch);
    Stretch stretch = branch_stretch(course, number, route->track);
    float length_m = stretch_measure(stretch);
    int steps = (int)maxf(FEWEST_STATIONS, length_m / course->spacing_m + 0.5f);
    fork->route_last = fork->first + steps;
    route->count = course->count + fork->route_last - fork->last;
    route->spacing_m = course->spacing_m;
    route->length_m = (float)route->count * route->spacing_m;
    route->laid_count = route->count;
    route->stations = memory_zeroed(route->count, sizeof(Station));
    stretch_lay(stretch, length_m / (float)steps, &route->stations[fork->first], steps);
    for (int i = 0; i < route->count; i++) {
        Station *station = &route->stations[i];
        if (i > fork->first && i < fork->route_last) {
            station->fork = number + 1;
            station->on_branch = true;
            continue;
        }
        *station = course->stations[route_station_at(course, (RoutePlace){number + 1, i}, 0)];
        if (station->point > (float)branch->to)
            station->point += (float)points_added(branch);
    }
    course_raise_jumps(route);
    course_orient(route, fork->first + 1, fork->route_last);
    course_lay_sides(route);
}

/* One of a junction's two roads, seen from where they are still one. */
typedef struct {
    Course *course;
    int start, length, side;
} Arm;

static float offset_on(const Course *course, int *hint, Vec3 position) {
    *hint = course_follow(course, *hint, position);
    const Station *station = &course->stations[*hint];
    return vec3_dot(vec3_sub(position, station->center), station->left);
}

static int side_of_branch(const Arm *main, const Arm *branch, int direction) {
    float offset_m = 0;
    for (int i = 0, hint = main->start; i < branch->length && fabsf(offset_m) < 2; i++)
        offset_m = offset_on(main->course, &hint,
                             branch->course->stations[branch->start + direction * i].center);
    return offset_m > 0 ? LEFT : RIGHT;
}

/* The seam runs where the two roads' barriers would be equally far off. */
static float seam_m(const Station *station, const Arm *arm, const Arm *other, int *hint) {
    float out_m = 0;
    for (int round = 0; round < 8; round++) {
        Vec3 at = station_point(station, side_sign(arm->side) * out_m);
        float theirs_m = side_sign(other->side) * offset_on(other->course, hint, at);
        float to_their_barrier_m = other->course->stations[*hint].barrier_m[other->side] - theirs_m;
        out_m += (station->barrier_m[arm->side] - out_m - to_their_barrier_m) / 2;
    }
    return out_m;
}

/* Lays the road only as far as the seam, with no barrier, until the two have parted. Returns the
 * last point of the seam. */
static Vec3 open_arm(const Arm *arm, const Arm *other, int direction, Junction *junction,
                     Vec3 *barrier_start) {
    enum { BEYOND_THE_NOSE = 4 };
    Station *stations = arm->course->stations;
    Vec3 seam = stations[arm->start].center;
    int steps = 0;
    for (int hint = other->start; steps < arm->length / 2; steps++) {
        Station *station = &stations[arm->start + direction * steps];
        float out_m = seam_m(station, arm, other, &hint);
        if (out_m + SEAM_OVERLAP_M >= station->barrier_m[arm->side])
            break;
        station->reach_m[arm->side] = out_m + SEAM_OVERLAP_M;
        station[direction < 0 ? -1 : 0].open[arm->side] = true;
        seam = station_point(station, side_sign(arm->side) * out_m);
        const Station *theirs = &other->course->stations[hint];
        junction->step_m =
            maxf(junction->step_m, fabsf(vec3_dot(vec3_sub(seam, theirs->center), theirs->up)));
    }
    junction->length = steps < junction->length ? steps : junction->length;
    junction->parts = junction->parts && steps < arm->length / 2;
    for (int i = 0; i <= steps + BEYOND_THE_NOSE && i <= arm->length; i++)
        stations[arm->start + direction * i].in_junction = true;
    *barrier_start = station_barrier(&stations[arm->start + direction * steps], arm->side);
    return seam;
}

static void open_junction(Course *course, Fork *fork, int end) {
    int direction = end == AT_FORK ? 1 : -1;
    Arm main = {course, end == AT_FORK ? fork->first : fork->last, fork->last - fork->first};
    Arm branch = {fork->route, end == AT_FORK ? fork->first : fork->route_last,
                  fork->route_last - fork->first};
    Junction *junction = &fork->junctions[end];
    main.side = junction->side = side_of_branch(&main, &branch, direction);
    branch.side = 1 - main.side;
    junction->parts = true;
    junction->length = course->count;
    /* Seen by a driver who faces the nose, whichever way the lap runs. */
    int branch_corner = end == AT_FORK ? main.side : branch.side;
    Vec3 a = open_arm(&main, &branch, direction, junction, &junction->corners[1 - branch_corner]);
    Vec3 b = open_arm(&branch, &main, direction, junction, &junction->corners[branch_corner]);
    Vec3 base = vec3_lerp(junction->corners[LEFT], junction->corners[RIGHT], 0.5f);
    junction->tip = vec3_distance(a, base) > vec3_distance(b, base) ? a : b;
}

void course_lay_branches(Course *course) {
    for (int i = 0; i < course->fork_count; i++)
        lay_route(course, i);
    for (Fork *fork = course->forks; fork < course->forks + course->fork_count; fork++) {
        open_junction(course, fork, AT_FORK);
        open_junction(course, fork, AT_MERGE);
        for (int i = fork->first + 1; i < fork->route_last; i++)
            fork->route->stations[i].lap_m = route_main_station(fork, i) * course->spacing_m;
        int added = fork->route_last - fork->first - 1;
        fork->first_laid = course->laid_count;
        course->laid_count += added;
        course->stations = memory_resize(course->stations, course->laid_count, sizeof(Station));
        memcpy(&course->stations[fork->first_laid], &fork->route->stations[fork->first + 1],
               added * sizeof(Station));
        course->lowest_z = minf(course->lowest_z, fork->route->lowest_z);
    }
}

void course_update_routes(Course *course) {
    for (int route = 1; route < course_route_count(course); route++) {
        const Fork *fork = &course->forks[route - 1];
        for (int i = 0; i < fork->route->count; i++) {
            Station *station = &fork->route->stations[i];
            int laid = station->on_branch ? fork->first_laid + i - fork->first - 1
                                          : route_station_at(course, (RoutePlace){route, i}, 0);
            station->bridge = course->stations[laid].bridge;
            station->headroom_m = course->stations[laid].headroom_m;
            station->in_junction = course->stations[laid].in_junction;
        }
    }
}

void course_free_branches(Course *course) {
    for (int i = 0; i < course->fork_count; i++) {
        course_free(&course->forks[i].route);
        route_track_free(&course->forks[i].track);
    }
}
