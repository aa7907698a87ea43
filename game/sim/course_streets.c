#include "game/sim/course_streets.h"

#include <stdlib.h>

#include "game/sim/course_check.h"
#include "game/sim/course_stations.h"
#include "game/sim/town/curves.h"

#define SAMPLE_STEP_M 2.0f
/* From the edge of the road to a median or a parapet. */
#define SHY_OF_WALL_M 0.5f
#define SHARPEST_TURN_RAD (130 * DEGREES)

/* A road of the route, and the end from which it is driven. */
typedef struct {
    const TownRoad *road;
    int end;
} Leg;

/* The shortest that goes that way. */
static Leg find_leg(const Town *town, int from, int to) {
    Leg leg = {0};
    for (const TownRoad *road = town->roads; road < town->roads + town->road_count; road++)
        for (int end = 0; end < (road->road_class->one_way ? 1 : 2); end++)
            if (road->junctions[end] == from && road->junctions[1 - end] == to &&
                (!leg.road || road->length_m < leg.road->length_m))
                leg = (Leg){road, end};
    return leg;
}

static bool route_leg(const Track *track, const Town *town, int index, Leg *leg, Error *err) {
    const char *names[2];
    int ends[2];
    for (int end = 0; end < 2; end++) {
        int place = (index + end) % track->route.count;
        names[end] = track->route.items[place];
        if ((ends[end] = town_require_junction(town, names[end], err)) == NO_JUNCTION)
            return error_wrap(err, "route[%d]", place);
    }
    *leg = find_leg(town, ends[0], ends[1]);
    return leg->road || error_set(err, "route[%d]: no road goes from \"%s\" to \"%s\"", index,
                                  names[0], names[1]);
}

/* On a divided road, the race keeps to its own side. */
static float middle_offset_m(const RoadClass *road) {
    return road->median_m > 0 ? -(road_half_width_m(road) + road->median_m / 2) / 2 : 0;
}

/* From 0 at the mouth of the junction behind to 1 at that of the one ahead. */
static Frame leg_frame(Leg leg, float share) {
    const TownRoad *road = leg.road;
    float out_m = lerpf(road->mouth_m[leg.end], road->length_m - road->mouth_m[1 - leg.end], share);
    return frame_moved(road_frame_from(road, leg.end, out_m), 0, middle_offset_m(road->road_class));
}

static Station cross_section(const Town *town, const TownRoad *road, bool parked_cars) {
    const RoadClass *kind = road->road_class;
    float kerb_m = road_half_width_m(kind) + middle_offset_m(kind);
    bool walled = kind->median_m > 0 || (road->bridge && kind->pavement_m == 0);
    return (Station){
        .half_width_m = kerb_m - (parked_cars && kind->parking ? kind->shoulder_m
                                  : walled                     ? SHY_OF_WALL_M
                                                               : 0),
        .barrier_m = {kerb_m + kind->pavement_m, kerb_m + kind->pavement_m},
        .surface = kind->surface.target,
        .runoff = town->plan->pavement.target,
        .barrier_look = BARRIER_STREET,
        .bridge = road->bridge,
        .headroom_m = INFINITY,
    };
}

static Station blend(const Station *from, const Station *to, float share) {
    Station station = share < 0.5f ? *from : *to;
    station.center = vec3_lerp(from->center, to->center, share);
    station.point = lerpf(from->point, to->point, share);
    station.half_width_m = lerpf(from->half_width_m, to->half_width_m, share);
    for (int side = LEFT; side <= RIGHT; side++)
        station.barrier_m[side] = station.reach_m[side] =
            lerpf(from->barrier_m[side], to->barrier_m[side], share);
    return station;
}

/* Cross-sections at uneven steps, from the first road's start round to there again. */
typedef GROWING(Station) Samples;

static void sample_leg(Samples *samples, Leg leg, Leg next, const Station sections[2], int index) {
    int steps = (int)(leg.road->length_m / SAMPLE_STEP_M);
    for (int i = 0; i < steps; i++) {
        Station *sample = GROWING_PUSH(*samples);
        *sample = sections[0];
        sample->center = leg_frame(leg, (float)i / (float)steps).at;
        sample->point = (float)index + (float)i / (float)steps;
    }
    enum { JUNCTION_STEPS = 32 };
    Curve curve = curve_between(leg_frame(leg, 1), leg_frame(next, 0));
    for (int i = 0; i <= JUNCTION_STEPS; i++) {
        float share = (float)i / JUNCTION_STEPS;
        Station *sample = GROWING_PUSH(*samples);
        *sample = blend(&sections[0], &sections[1], share);
        sample->center = curve_frame(&curve, share).at;
        sample->point = (float)index + 1;
    }
}

static void lay_stations(Course *course, const Samples *samples) {
    const Station *items = samples->items;
    float start_m = 0;
    for (size_t i = 1; i < samples->count; i++) {
        if (items[i - 1].point <= course->track->start)
            start_m = course->length_m;
        course->length_m += vec3_distance(items[i - 1].center, items[i].center);
    }
    course_make_room(course);
    /* Twice round, since the start line is part of the way along. */
    double walked_m = -start_m;
    for (int placed = 0, i = 0; placed < course->count; i = (i + 1) % (int)(samples->count - 1)) {
        double run_m = vec3_distance(items[i].center, items[i + 1].center);
        for (double ahead_m; placed < course->count &&
                             (ahead_m = (double)placed * course->spacing_m - walked_m) < run_m;
             placed++) {
            float share = (float)(ahead_m / (run_m > 0 ? run_m : 1));
            course->stations[placed] = blend(&items[i], &items[i + 1], share);
            course->stations[placed].lap_m = (float)placed * course->spacing_m;
        }
        walked_m += run_m;
    }
}

Course *streets_stake_out(const Track *track, const Town *town, bool parked_cars) {
    Samples samples = {0};
    for (int i = 0; i < track->route.count; i++) {
        Leg legs[2];
        Error unchecked;
        if (!route_leg(track, town, i, &legs[0], &unchecked) ||
            !route_leg(track, town, i + 1, &legs[1], &unchecked))
            abort();
        const Station sections[] = {cross_section(town, legs[0].road, parked_cars),
                                    cross_section(town, legs[1].road, parked_cars)};
        sample_leg(&samples, legs[0], legs[1], sections, i);
    }
    Course *course = memory_zeroed(1, sizeof *course);
    course->track = track;
    lay_stations(course, &samples);
    free(samples.items);
    course_orient(course, 0, course->count);
    return course;
}

static bool check_route(const Track *track, const Town *town, Error *err) {
    float length_m = 0;
    for (int i = 0; i < track->route.count; i++) {
        Leg leg, next;
        if (!route_leg(track, town, i, &leg, err) || !route_leg(track, town, i + 1, &next, err))
            return false;
        Frame in = leg_frame(leg, 1), out = leg_frame(next, 0);
        float turn_rad = turn_between_rad(in.forward, out.forward);
        const char *junction = track->route.items[(i + 1) % track->route.count];
        if (fabsf(turn_rad) > SHARPEST_TURN_RAD)
            return error_set(err, "the route doubles back at \"%s\"", junction);
        length_m += leg.road->length_m;
    }
    return (length_m >= SHORTEST_LAP_M && length_m <= LONGEST_LAP_M) ||
           error_set(err, "the lap is %.0f m long, expected %.0f to %.0f", length_m, SHORTEST_LAP_M,
                     LONGEST_LAP_M);
}

bool streets_check(const Track *track, Error *err) {
    AUTO(town_free) Town *town = town_survey(track->town.target);
    return check_route(track, town, err);
}
