#include "game/sim/course/course_crossings.h"

#include <stdlib.h>

#include "common/memory.h"

/* Room beside the lower road for the land to climb to the bridge's ends. */
#define ABUTMENT_M 15.0f

enum { BLOCK = 16 };

/* A box on the map around a block of stations and their barriers. */
typedef struct {
    Vec3 low, high;
} Extent;

static Extent extent_of(const Course *course, int first, float margin_m) {
    Extent extent = {course->stations[first].center, course->stations[first].center};
    for (int i = first; i < first + BLOCK && i < course->laid_count; i++) {
        const Station *station = &course->stations[i];
        float reach_m = margin_m + maxf(station->barrier_m[LEFT], station->barrier_m[RIGHT]);
        extent.low = vec3_min(extent.low, vec3_step(station->center, VEC3_ONE, -reach_m));
        extent.high = vec3_max(extent.high, vec3_step(station->center, VEC3_ONE, reach_m));
    }
    return extent;
}

static bool extents_touch(const Extent *a, const Extent *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y;
}

/* Neighbours on one stretch are hardly further apart by road than by air. */
static bool are_neighbours(const Course *course, const Station *a, const Station *b, Vec3 away) {
    if (a->fork == b->fork && a->on_branch != b->on_branch)
        return (a->open[LEFT] || a->open[RIGHT]) && (b->open[LEFT] || b->open[RIGHT]);
    float by_road_m = a->on_branch && b->on_branch && a->fork == b->fork
                          ? (float)(b - a) * course->spacing_m
                          : fabsf(b->lap_m - a->lap_m);
    by_road_m = minf(by_road_m, course->length_m - by_road_m);
    return by_road_m * by_road_m <= 4 * vec3_dot(away, away);
}

static bool meet(const Course *course, int first, int second, Meeting *meeting) {
    const Station *a = &course->stations[first], *b = &course->stations[second];
    Vec3 away = {b->center.x - a->center.x, b->center.y - a->center.y, 0};
    if (are_neighbours(course, a, b, away))
        return false;
    float apart_m = vec3_length(away);
    bool rises = b->center.z > a->center.z;
    float between_m = apart_m - a->barrier_m[station_side_of(a, b->center)] -
                      b->barrier_m[station_side_of(b, a->center)];
    *meeting = (Meeting){rises ? first : second, rises ? second : first, between_m,
                         fabsf(b->center.z - a->center.z)};
    return true;
}

void course_visit_meetings(const Course *course, float within_m, MeetingVisitor *visit,
                           void *context) {
    int blocks = (course->laid_count + BLOCK - 1) / BLOCK;
    AUTO_FREE Extent *extents = memory_zeroed(blocks, sizeof(Extent));
    for (int block = 0; block < blocks; block++)
        extents[block] = extent_of(course, block * BLOCK, maxf(0, within_m / 2));
    for (int first = 0; first < course->laid_count; first++) {
        for (int block = first / BLOCK; block < blocks; block++) {
            if (!extents_touch(&extents[first / BLOCK], &extents[block]))
                continue;
            for (int i = block * BLOCK; i < (block + 1) * BLOCK && i < course->laid_count; i++) {
                Meeting meeting;
                if (i > first && meet(course, first, i, &meeting) && meeting.between_m < within_m)
                    visit(context, &meeting);
            }
        }
    }
}

static void span_meeting(void *context, const Meeting *meeting) {
    Course *course = context;
    if (meeting->rise_m < LEAST_HEADROOM_M / 2)
        return;
    Station *lower = &course->stations[meeting->lower];
    lower->headroom_m = minf(lower->headroom_m, meeting->rise_m);
    int reach = (int)(ABUTMENT_M / course->spacing_m);
    const Station *upper = &course->stations[meeting->upper];
    for (int i = meeting->upper - reach; i <= meeting->upper + reach; i++) {
        int index = upper->on_branch ? i : course_wrap(course, i);
        if (index < course->laid_count && course->stations[index].on_branch == upper->on_branch)
            course->stations[index].bridge = true;
    }
}

void course_find_bridges(Course *course) {
    course_visit_meetings(course, 0, span_meeting, course);
}
