#include "game/sim/course.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/course_crossings.h"
#include "game/sim/course_jumps.h"
#include "game/sim/course_mesh.h"
#include "game/sim/racing_line.h"
#include "game/sim/spline.h"

#define STATION_SPACING_M 3.0f
#define KERB_BELOW_RADIUS_M 130.0f

static Vec3 spline_at(const Track *track, float point) {
    SplineBlend blend = spline_blend(track->points.count, point);
    return spline_position(track->points.items, &blend);
}

static float or_else(float value, float fallback) {
    return value > 0 ? value : fallback;
}

/* Until the stations are oriented, `up.x` holds the bank angle. */
static Station station_at(const Track *track, float point) {
    if (point >= (float)track->points.count)
        point -= (float)track->points.count;
    const TrackPoint *points = track->points.items;
    SplineBlend blend = spline_blend(track->points.count, point);
    const TrackPoint *nearest =
        &points[blend.indices[blend.weights[1] >= blend.weights[2] ? 1 : 2]];
    Station station = {
        .center = spline_position(points, &blend),
        .point = point,
        .surface = nearest->surface.target ?: track->surface.target,
        .runoff = nearest->runoff.target ?: track->runoff.target,
        .barrier_look = nearest->barrier_look ?: track->barrier_look ?: BARRIER_WALL,
        .bridge = nearest->bridge,
        .headroom_m = INFINITY,
    };
    for (int i = 0; i < SPLINE_ORDER; i++) {
        const TrackPoint *control = &points[blend.indices[i]];
        float weight = blend.weights[i], half_m = or_else(control->width_m, track->width_m) / 2;
        station.half_width_m += weight * half_m;
        station.up.x += weight * control->bank_deg * DEGREES;
        float runoffs_m[] = {control->runoff_m.x, control->runoff_m.y};
        for (int side = LEFT; side <= RIGHT; side++)
            station.barrier_m[side] +=
                weight * (half_m + KERB_WIDTH_M + or_else(runoffs_m[side], track->runoff_m));
    }
    return station;
}

/* Walks the spline in small steps and returns its length. With a course, it also leaves a station
 * at each spacing. */
static float walk_spline(const Track *track, Course *course) {
    int steps_per_point = track->points.count > 400 ? 4 : 32;
    float step = 1 / (float)steps_per_point;
    double walked_m = 0;
    int placed = 0;
    Vec3 position = spline_at(track, track->start);
    for (int i = 0; i < track->points.count * steps_per_point; i++) {
        float point = track->start + (float)i * step;
        Vec3 next = spline_at(track, point + step);
        double run_m = vec3_distance(position, next);
        for (; course && placed < course->count; placed++) {
            double ahead_m = (double)placed * course->spacing_m - walked_m;
            if (ahead_m >= run_m)
                break;
            course->stations[placed] = station_at(track, point + step * (float)(ahead_m / run_m));
        }
        walked_m += run_m;
        position = next;
    }
    return (float)walked_m;
}

static void orient(Course *course) {
    for (int i = 0; i < course->count; i++) {
        Station *station = &course->stations[i];
        Vec3 before = course_station(course, i - 1)->center;
        Vec3 after = course_station(course, i + 1)->center;
        float bank_rad = station->up.x;
        station->forward = vec3_unit(vec3_sub(after, before));
        Vec3 level_left = vec3_unit(vec3_cross(VEC3_UP, station->forward));
        station->left = quat_rotate(quat_around(station->forward, -bank_rad), level_left);
        station->up = vec3_cross(station->forward, station->left);
        station->curvature = curvature_through(before, station->center, after);
        course->lowest_z = i ? minf(course->lowest_z, station->center.z) : station->center.z;
    }
}

static void lay_kerbs(Course *course) {
    enum { REACH = 3 };
    for (int i = 0; i < course->count; i++)
        if (fabsf(course->stations[i].curvature) > 1 / KERB_BELOW_RADIUS_M)
            for (int near = i - REACH; near <= i + REACH; near++)
                course->stations[course_wrap(course, near)].kerb = true;
}

/* The inside barrier must stay short of the corner's centre, or the run-off would fold over. It
 * then widens gradually, so that no step faces the cars. */
static void fit_barriers(Course *course) {
    for (Station *station = course->stations; station != course->stations + course->count;
         station++) {
        float *inside_m = &station->barrier_m[station->curvature > 0 ? LEFT : RIGHT];
        float room_m = 0.8f / maxf(fabsf(station->curvature), 1e-4f);
        *inside_m = maxf(minf(*inside_m, room_m), station->half_width_m + KERB_WIDTH_M + 0.3f);
    }
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = 0; i < 2 * course->count; i++) {
            Station *station = &course->stations[course_wrap(course, direction * i)];
            const Station *before = course_station(course, direction * (i - 1));
            float least_m = station->half_width_m + KERB_WIDTH_M + 0.3f;
            for (int side = LEFT; side <= RIGHT; side++)
                station->barrier_m[side] =
                    minf(station->barrier_m[side],
                         maxf(least_m, before->barrier_m[side] + 0.2f * course->spacing_m));
        }
    }
}

float course_measure(const Track *track) {
    return walk_spline(track, NULL);
}

Course *course_stake_out(const Track *track) {
    Course *course = memory_zeroed(1, sizeof *course);
    course->track = track;
    course->length_m = course_measure(track);
    /* A multiple of four, so that stripes and coarser meshes close on themselves. */
    course->count = 4 * (int)(course->length_m / STATION_SPACING_M / 4 + 0.5f);
    course->spacing_m = course->length_m / (float)course->count;
    course->stations = memory_zeroed(course->count, sizeof(Station));
    walk_spline(track, course);
    course_raise_jumps(course);
    orient(course);
    return course;
}

Course *course_survey(const Track *track) {
    Course *course = course_stake_out(track);
    lay_kerbs(course);
    fit_barriers(course);
    course_find_bridges(course);
    return course;
}

Course *course_new(const Track *track) {
    Course *course = course_survey(track);
    racing_line_lay(course);
    course_mesh_build(course);
    return course;
}

void course_free(Course **course) {
    if (*course) {
        ground_free(&(*course)->ground);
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
    return course->count * gate / course->track->gates;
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
    float along_m = course_distance_of(course, placement->point) + (float)copy * placement->step_m;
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
