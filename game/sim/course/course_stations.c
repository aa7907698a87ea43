#include "game/sim/course/course_stations.h"

#include "common/memory.h"
#include "game/sim/course/racing_line.h"
#include "game/sim/course/spline.h"

#define KERB_BELOW_RADIUS_M 130.0f

static Vec3 spline_at(const Track *track, float point) {
    SplineBlend blend = spline_blend(track->points.count, point);
    return spline_position(track->points.items, &blend);
}

static float or_else(float value, float fallback) {
    return value > 0 ? value : fallback;
}

/* The road rolls the short way from each point to the next, so 270 and then 0 ends a full turn. */
static float roll_near(const TrackPoint *point, const TrackPoint *nearest) {
    return point->roll_deg - 360 * floorf((point->roll_deg - nearest->roll_deg) / 360 + 0.5f);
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
        station.up.x += weight * (control->bank_deg + roll_near(control, nearest)) * DEGREES;
        station.rolled |= control->roll_deg != 0;
        float runoffs_m[] = {control->runoff_m.x, control->runoff_m.y};
        for (int side = LEFT; side <= RIGHT; side++)
            station.barrier_m[side] +=
                weight * (half_m + KERB_WIDTH_M + or_else(runoffs_m[side], track->runoff_m));
    }
    station.bridge |= station.rolled;
    return station;
}

/* Walks the stretch in small steps and returns its length, leaving a station at each spacing. */
static float walk_spline(Stretch stretch, float spacing_m, Station *stations, int count) {
    const Track *track = stretch.track;
    int steps = (int)ceilf(stretch.span) * (track->points.count > 400 ? 4 : 32), placed = 0;
    float step = stretch.span / (float)steps;
    double walked_m = 0;
    Vec3 position = spline_at(track, stretch.from);
    for (int i = 0; i < steps; i++) {
        float point = stretch.from + (float)i * step;
        Vec3 next = spline_at(track, point + step);
        double run_m = vec3_distance(position, next);
        for (; placed < count; placed++) {
            double ahead_m = (double)placed * spacing_m - walked_m;
            if (ahead_m >= run_m)
                break;
            stations[placed] = station_at(track, point + step * (float)(ahead_m / run_m));
        }
        walked_m += run_m;
        position = next;
    }
    return (float)walked_m;
}

float stretch_measure(Stretch stretch) {
    return walk_spline(stretch, 0, NULL, 0);
}

void stretch_lay(Stretch stretch, float spacing_m, Station *stations, int count) {
    walk_spline(stretch, spacing_m, stations, count);
}

void course_make_room(Course *course) {
    /* A multiple of four, so that stripes and coarser meshes close on themselves. */
    course->count = 4 * (int)(course->length_m / STATION_SPACING_M / 4 + 0.5f);
    course->spacing_m = course->length_m / (float)course->count;
    course->stations = memory_zeroed(course->count, sizeof(Station));
    course->laid_count = course->count;
}

void course_orient(Course *course, int first, int end) {
    for (int i = first; i < end; i++) {
        Station *station = &course->stations[i];
        Vec3 before = course_station(course, i - 1)->center;
        Vec3 after = course_station(course, i + 1)->center;
        float bank_rad = station->up.x;
        station->forward = vec3_unit(vec3_sub(after, before));
        Vec3 level_left = vec3_unit(vec3_cross(VEC3_UP, station->forward));
        station->left = quat_rotate(quat_around(station->forward, -bank_rad), level_left);
        station->up = vec3_cross(station->forward, station->left);
        station->curvature = curvature_through(before, station->center, after);
        course->lowest_z =
            i > first ? minf(course->lowest_z, station->center.z) : station->center.z;
    }
}

static void lay_kerbs(Course *course) {
    enum { REACH = 3 };
    for (int i = 0; i < course->count; i++)
        if (fabsf(course->stations[i].curvature) > 1 / KERB_BELOW_RADIUS_M)
            for (int near = i - REACH; near <= i + REACH; near++)
                course->stations[course_wrap(course, near)].kerb = true;
    /* A kerb would be a way round a branch's surface, and no use to wheels that cling. */
    for (int i = 0; i < course->count; i++)
        course->stations[i].kerb &= !course->stations[i].on_branch && !course->stations[i].rolled;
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

void course_lay_sides(Course *course) {
    lay_kerbs(course);
    fit_barriers(course);
    for (int i = 0; i < course->count; i++)
        for (int side = LEFT; side <= RIGHT; side++)
            course->stations[i].reach_m[side] = course->stations[i].barrier_m[side];
}
