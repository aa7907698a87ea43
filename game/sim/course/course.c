#include "game/sim/course/course.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/course/course_branches.h"
#include "game/sim/course/course_crossings.h"
#include "game/sim/course/course_jumps.h"
#include "game/sim/course/course_mesh.h"
#include "game/sim/course/course_stations.h"
#include "game/sim/course/course_streets.h"
#include "game/sim/course/racing_line.h"
#include "game/sim/course/route.h"
#include "game/sim/town/town.h"

static Stretch whole_lap(const Track *track) {
    return (Stretch){track, track->start, (float)track->points.count};
}

float course_measure(const Track *track) {
    return stretch_measure(whole_lap(track));
}

Course *course_stake_out(const Track *track) {
    if (track->town.target) {
        AUTO(town_free) Town *streets = town_survey(track->town.target);
        return streets_stake_out(track, streets, false);
    }
    Course *course = memory_zeroed(1, sizeof *course);
    course->track = track;
    course->length_m = course_measure(track);
    course_make_room(course);
    stretch_lay(whole_lap(track), course->spacing_m, course->stations, course->count);
    for (int i = 0; i < course->count; i++)
        course->stations[i].lap_m = (float)i * course->spacing_m;
    course_raise_jumps(course);
    course_orient(course, 0, course->count);
    course_mark_forks(course);
    return course;
}

Course *course_survey(const Track *track) {
    Course *course = course_stake_out(track);
    if (track->town.target)
        return course;
    course_lay_sides(course);
    course_lay_branches(course);
    course_find_bridges(course);
    course_update_routes(course);
    return course;
}

Course *course_in_town(const Track *track, const Town *town) {
    Course *course = streets_stake_out(track, town, true);
    racing_line_lay(course);
    return course;
}

static Course *street_race_new(const Track *track) {
    Town *town = town_new(track->town.target);
    Course *course = streets_stake_out(track, town, false);
    racing_line_lay(course);
    course->town = town;
    course->ground = town->ground;
    course->lowest_z = town->lowest_z;
    return course;
}

Course *course_new(const Track *track) {
    if (track->town.target)
        return street_race_new(track);
    Course *course = course_survey(track);
    racing_line_lay(course);
    for (int i = 0; i < course->fork_count; i++)
        racing_line_lay(course->forks[i].route);
    course_mesh_build(course);
    return course;
}

void course_free(Course **course) {
    if (*course) {
        course_free_branches(*course);
        if (!(*course)->town)
            ground_free(&(*course)->ground);
        town_free(&(*course)->town);
        free((*course)->stations);
        free((*course)->vertices);
        free((*course)->corners);
        free((*course)->materials);
    }
    memory_release(course);
}

Station course_at(const Course *course, float distance_m) {
    float place = distance_m / course->spacing_m, share = place - floorf(place);
    Station station = *course_station(course, (int)floorf(place));
    const Station *next = course_station(course, (int)floorf(place) + 1);
    station.center = vec3_lerp(station.center, next->center, share);
    station.forward = vec3_lerp(station.forward, next->forward, share);
    station.left = vec3_lerp(station.left, next->left, share);
    station.line_offset_m = lerpf(station.line_offset_m, next->line_offset_m, share);
    station.line_curvature = lerpf(station.line_curvature, next->line_curvature, share);
    return station;
}

float course_gap_m(const Course *course, float from_m, float to_m) {
    float gap_m = to_m - from_m;
    return gap_m - course->length_m * floorf(gap_m / course->length_m + 0.5f);
}

int course_point_near(const Course *course, int index) {
    return (int)(course->stations[index].point + 0.5f) % course->track->points.count;
}

int course_gate_station(const Course *course, int gate) {
    /* They are spread over the road that every route shares. */
    int shared = course->count, gates = course->track->gates;
    for (int i = 0; i < course->fork_count; i++)
        shared -= course->forks[i].last - course->forks[i].first;
    int index = shared * (gate % gates) / gates;
    for (int i = 0; i < course->fork_count && index > course->forks[i].first; i++)
        index += course->forks[i].last - course->forks[i].first;
    return gate / gates * course->count + index;
}

Pose course_grid_slot(const Course *course, int slot, int car_count) {
    Station station = course_at(course, -13 - 5 * (float)slot);
    float offset_m = car_count == 1 ? 0 : (slot % 2 ? -0.42f : 0.42f) * station.half_width_m;
    return (Pose){station_point(&station, offset_m), quat_facing(station.forward, station.up)};
}

int course_respawn_station(const Course *course, int index) {
    /* No jump may reach the grid, so this ends. */
    while (course_station(course, index)->jump != JUMP_NONE)
        index--;
    return course_wrap(course, index);
}

static float squared_distance(const Course *course, int index, Vec3 position) {
    Vec3 away = vec3_sub(position, course_station(course, index)->center);
    return vec3_dot(away, away);
}

int course_follow(const Course *course, int hint, Vec3 position) {
    float nearest = squared_distance(course, hint, position);
    for (int direction = 1; direction >= -1; direction -= 2) {
        for (float next; (next = squared_distance(course, hint + direction, position)) < nearest;) {
            nearest = next;
            hint += direction;
        }
    }
    return course_wrap(course, hint);
}

int course_nearest(const Course *course, Vec3 position) {
    /* At the edge of the road, the middle of a deck overhead is nearer than the road's own. */
    const Vec3 HEIGHT_COUNTS_MORE = {1, 1, 4};
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < course->count; i += 4) {
        Vec3 away = vec3_mul(vec3_sub(position, course->stations[i].center), HEIGHT_COUNTS_MORE);
        if (vec3_dot(away, away) < least) {
            least = vec3_dot(away, away);
            nearest = i;
        }
    }
    return course_follow(course, nearest, position);
}

float course_distance_of(const Course *course, float point) {
    float points = (float)course->track->points.count;
    for (int i = 0; i < course->count; i++) {
        float from = course->stations[i].point;
        float span = fmodf(course_station(course, i + 1)->point - from + points, points);
        float into = fmodf(point - from + points, points);
        if (into < span)
            return ((float)i + into / span) * course->spacing_m;
    }
    return 0;
}

Pose course_place(const Course *course, const Placement *placement, int copy, Random *random) {
    float point = placement->point;
    if (placement->branch)
        point += (float)course->track->branches.items[placement->branch - 1].from + 1;
    course = course_route(course, placement->branch);
    float along_m = course_distance_of(course, point) + (float)copy * placement->step_m;
    float offset_m = placement->offset_m + (float)copy * placement->step_aside_m;
    float turn_rad = placement->turn_deg * DEGREES;
    if (placement->scatter_m > 0) {
        along_m += random_between(random, -placement->scatter_m, placement->scatter_m);
        offset_m += random_between(random, -placement->scatter_m, placement->scatter_m);
        turn_rad += random_between(random, -PI, PI);
    }
    Station station = course_at(course, along_m);
    if (placement->from_barrier)
        offset_m += placement->offset_m < 0 ? -station.barrier_m[RIGHT] : station.barrier_m[LEFT];
    /* Past the barriers the land is level with them, and things stand upright. */
    float on_road_m = clampf(offset_m, -station.barrier_m[RIGHT], station.barrier_m[LEFT]);
    Vec3 level_left = vec3_unit(vec3_on_plane(station.left, VEC3_UP));
    Vec3 position = vec3_step(station_point(&station, on_road_m), level_left, offset_m - on_road_m);
    Vec3 up = on_road_m == offset_m ? station.up : VEC3_UP;
    return (Pose){vec3_step(position, up, placement->up_m),
                  quat_mul(quat_facing(station.forward, up), quat_around(VEC3_UP, turn_rad))};
}
