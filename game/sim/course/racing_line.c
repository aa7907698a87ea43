#include "game/sim/course/racing_line.h"

#include "common/memory.h"

/* A point of the line, which may slide across the road. */
typedef struct {
    Vec2 center, left, at;
    float offset_m, limit_m;
    /* These follow from the distances to its neighbours, which change slowly. */
    float curvature_per_area, offset_per_curvature, share_of_next;
} Knot;

/* Twice the area of the triangle; positive turning left. */
static float turn_area(Vec2 before, Vec2 at, Vec2 after) {
    return (at.x - before.x) * (after.y - at.y) - (at.y - before.y) * (after.x - at.x);
}

static float distance_between(Vec2 a, Vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static Vec2 from_above(Vec3 point) {
    return (Vec2){point.x, point.y};
}

float curvature_through(Vec3 before, Vec3 at, Vec3 after) {
    Vec2 a = from_above(before), b = from_above(at), c = from_above(after);
    float lengths = distance_between(a, b) * distance_between(b, c) * distance_between(a, c);
    return lengths > 1e-9f ? 2 * turn_area(a, b, c) / lengths : 0;
}

static void slide_to(Knot *knot, float offset_m) {
    knot->offset_m = clampf(offset_m, -knot->limit_m, knot->limit_m);
    knot->at = (Vec2){knot->center.x + knot->left.x * knot->offset_m,
                      knot->center.y + knot->left.y * knot->offset_m};
}

static Knot knot_at(const Station *station) {
    Knot knot = {from_above(station->center), from_above(station->left),
                 .limit_m = maxf(station->half_width_m - LINE_MARGIN_M, 0)};
    slide_to(&knot, station->line_offset_m);
    return knot;
}

static void measure(Knot *knot, Vec2 before, Vec2 after) {
    float in_m = distance_between(before, knot->at), out_m = distance_between(knot->at, after);
    float chord_m = distance_between(before, after);
    float area_per_m = knot->left.x * (after.y - before.y) - knot->left.y * (after.x - before.x);
    knot->curvature_per_area = 2 / maxf(in_m * out_m * chord_m, 1e-3f);
    knot->offset_per_curvature =
        area_per_m < -0.1f * chord_m ? 1 / (area_per_m * knot->curvature_per_area) : 0;
    knot->share_of_next = in_m / maxf(in_m + out_m, 1e-3f);
}

static float curvature_at(const Knot *knot, Vec2 before, Vec2 after) {
    return turn_area(before, knot->at, after) * knot->curvature_per_area;
}

static void bend_by(Knot *knot, float curvature) {
    slide_to(knot, knot->offset_m + clampf(curvature * knot->offset_per_curvature, -2, 2));
}

/* The knots of one level of coarseness, evenly spread around the lap. */
typedef struct {
    Knot *knots;
    int count;
} Ring;

static Knot *knot_of(Ring ring, int number) {
    return &ring.knots[number < 0 ? number + ring.count
                                  : number - (number >= ring.count ? ring.count : 0)];
}

static float ring_curvature(Ring ring, int number) {
    return curvature_at(knot_of(ring, number), knot_of(ring, number - 1)->at,
                        knot_of(ring, number + 1)->at);
}

static void measure_all(Ring ring) {
    for (int k = 0; k < ring.count; k++)
        measure(&ring.knots[k], knot_of(ring, k - 1)->at, knot_of(ring, k + 1)->at);
}

/* Gives each knot the mean curvature of its neighbours. Every third is taken in turn, since those
 * do not wait on each other's results. */
static void even_out(Ring ring) {
    for (int first = 0; first < 3; first++) {
        for (int k = first; k < ring.count; k += 3) {
            float wanted = lerpf(ring_curvature(ring, k - 1), ring_curvature(ring, k + 1),
                                 ring.knots[k].share_of_next);
            bend_by(&ring.knots[k], 0.9f * (wanted - ring_curvature(ring, k)));
        }
    }
}

static int station_of(const Course *course, Ring ring, int number) {
    return course->count * number / ring.count;
}

/* Brings the stations from one knot to the next onto the curve that the knots describe. */
static void fill_after(Course *course, Ring ring, int number) {
    int first = station_of(course, ring, number), end = station_of(course, ring, number + 1);
    Vec2 from = ring.knots[number].at, to = knot_of(ring, number + 1)->at;
    float entry = ring_curvature(ring, number), exit = ring_curvature(ring, number + 1);
    course->stations[first].line_offset_m = ring.knots[number].offset_m;
    for (int i = first + 1; i < end; i++) {
        Knot knot = knot_at(&course->stations[i]);
        float wanted = lerpf(entry, exit, rampf((float)first, (float)end, (float)i));
        for (int refinement = 0; refinement < 4; refinement++) {
            measure(&knot, from, to);
            bend_by(&knot, wanted - curvature_at(&knot, from, to));
        }
        course->stations[i].line_offset_m = knot.offset_m;
    }
}

static Vec3 line_point(const Course *course, int index) {
    const Station *station = course_station(course, index);
    return station_point(station, station->line_offset_m);
}

static void note_curvature(Course *course) {
    for (int i = 0; i < course->count; i++)
        course->stations[i].line_curvature = curvature_through(
            line_point(course, i - 2), line_point(course, i), line_point(course, i + 2));
}

void racing_line_lay(Course *course) {
    enum { PASSES_PER_MEASURE = 4 };
    static const struct { int stride, passes; } LEVELS[] = {{8, 200}, {4, 100}, {2, 32}, {1, 12}};
    AUTO_FREE Knot *knots = memory_zeroed(course->count, sizeof *knots);
    for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
        Ring ring = {knots, course->count / LEVELS[level].stride};
        for (int k = 0; k < ring.count; k++)
            knots[k] = knot_at(&course->stations[station_of(course, ring, k)]);
        for (int pass = 0; pass < LEVELS[level].passes; pass++) {
            if (pass % PASSES_PER_MEASURE == 0)
                measure_all(ring);
            even_out(ring);
        }
        for (int k = 0; k < ring.count; k++)
            fill_after(course, ring, k);
    }
    note_curvature(course);
}

void racing_line_centre(Course *course) {
    for (int i = 0; i < course->count; i++)
        course->stations[i].line_offset_m = 0;
    note_curvature(course);
}
