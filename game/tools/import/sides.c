#include "game/tools/import/sides.h"

#include "common/memory.h"
#include "common/text.h"
#include "game/sim/course/course_crossings.h"
#include "game/sim/course/spline.h"

#define PIT_STRAIGHT_M 110.0f
#define PIT_RUNOFF_M 2.5f
#define BRIDGE_RUNOFF_M 1.0f
#define GRAVEL_TRAP_M 12.0f
#define GRAVEL_BELOW_RADIUS_M 45.0f
#define LEAST_RUNOFF_M 0.5f
/* Two barriers back to back. */
#define BETWEEN_ROADS_M 1.5f

static float *runoff_of(TrackPoint *point, int side) {
    return side == LEFT ? &point->runoff_m.x : &point->runoff_m.y;
}

static void set_runoff(TrackPoint *point, float runoff_m) {
    point->runoff_m = (Vec2){runoff_m, runoff_m};
}

static void suit_station(Track *track, const Course *course, int index) {
    const Station *station = &course->stations[index];
    TrackPoint *point = &track->points.items[course_point_near(course, index)];
    float from_start_m = fabsf(course_gap_m(course, 0, (float)index * course->spacing_m));
    if (station->bridge) {
        set_runoff(point, BRIDGE_RUNOFF_M);
        text_store(point->runoff.name, NAME_BYTES, "concrete");
    } else if (from_start_m < PIT_STRAIGHT_M) {
        set_runoff(point, PIT_RUNOFF_M);
    } else if (fabsf(station->curvature) > 1 / GRAVEL_BELOW_RADIUS_M) {
        *runoff_of(point, station->curvature > 0 ? RIGHT : LEFT) = GRAVEL_TRAP_M;
        text_store(point->runoff.name, NAME_BYTES, "gravel");
    }
}

/* A real hairpin can be wider than its centre line's radius allows a road of ours to be. */
static void narrow_hairpin(Track *track, const Station *station) {
    float room_m = 0.95f / maxf(fabsf(station->curvature), 1e-4f) - INSIDE_OF_CORNER_M;
    if (station->half_width_m <= room_m)
        return;
    SplineBlend blend = spline_blend(track->points.count, station->point);
    for (int i = 0; i < SPLINE_ORDER; i++) {
        float *width_m = &track->points.items[blend.indices[i]].width_m;
        *width_m = clampf(floorf(2 * room_m), NARROWEST_ROAD_M, *width_m);
    }
}

typedef struct {
    const Course *course;
    bool (*crowded)[2]; /* for each point and side */
} Crowding;

static void mark_crowded(void *context, const Meeting *meeting) {
    const Crowding *crowding = context;
    if (meeting->rise_m >= LEAST_HEADROOM_M)
        return;
    const Course *course = crowding->course;
    const int ends[] = {meeting->lower, meeting->upper};
    for (int end = 0; end < 2; end++) {
        const Station *station = &course->stations[ends[end]];
        int side = station_side_of(station, course->stations[ends[1 - end]].center);
        SplineBlend blend = spline_blend(course->track->points.count, station->point);
        crowding->crowded[blend.indices[1]][side] = true;
        crowding->crowded[blend.indices[2]][side] = true;
    }
}

/* Takes a little from the run-off, and then from the road, wherever two roads lie side by side.
 * False once there is nothing to take. */
static bool make_room(Track *track) {
    AUTO(course_free) Course *course = course_survey(track);
    AUTO_FREE bool(*crowded)[2] = memory_zeroed(track->points.count, sizeof *crowded);
    course_visit_meetings(course, BETWEEN_ROADS_M, mark_crowded, &(Crowding){course, crowded});
    bool changed = false;
    for (int i = 0; i < track->points.count; i++) {
        TrackPoint *point = &track->points.items[i];
        for (int side = LEFT; side <= RIGHT; side++) {
            float *runoff_m = runoff_of(point, side);
            float now_m = *runoff_m > 0 ? *runoff_m : track->runoff_m;
            if (!crowded[i][side] ||
                (now_m <= LEAST_RUNOFF_M && point->width_m <= NARROWEST_ROAD_M))
                continue;
            if (now_m > LEAST_RUNOFF_M)
                *runoff_m = maxf(LEAST_RUNOFF_M, floorf(now_m * 1.4f) / 2);
            else
                point->width_m = maxf(NARROWEST_ROAD_M, point->width_m - 1);
            changed = true;
        }
    }
    return changed;
}

void track_lay_sides(Track *track) {
    AUTO(course_free) Course *course = course_survey(track);
    for (int i = 0; i < course->count; i++) {
        suit_station(track, course, i);
        narrow_hairpin(track, &course->stations[i]);
    }
    while (make_room(track))
        continue;
}
