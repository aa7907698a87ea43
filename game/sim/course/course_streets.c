#include "game/sim/course/course_streets.h"

#include <assert.h>
#include <stdlib.h>

#include "game/sim/course/course_check.h"
#include "game/sim/course/course_stations.h"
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

/* The shortest that goes that way, other than the road just driven. */
static Leg find_leg(const Town *town, int from, int to, const TownRoad *driven) {
    Leg leg = {0};
    for (const TownRoad *road = town->roads; road < town->roads + town->road_count; road++)
        for (int end = 0; end < (road->road_class->one_way ? 1 : 2); end++)
            if (road->junctions[end] == from && road->junctions[1 - end] == to && road != driven &&
                (!leg.road || road->length_m < leg.road->length_m))
                leg = (Leg){road, end};
    return leg;
}

/* Fills in one leg for each of the route's junctions, and the first again after them. */
static bool find_legs(const Track *track, const Town *town, Leg *legs, Error *err) {
    int from = NO_JUNCTION;
    for (int i = 0; i <= track->route.count; i++) {
        int place = i < track->route.count ? i : 0;
        int to = town_require_junction(town, track->route.items[place], err);
        if (to == NO_JUNCTION)
            return error_wrap(err, "route[%d]", place);
        if (i > 0)
            legs[i - 1] = find_leg(town, from, to, i > 1 ? legs[i - 2].road : NULL);
        if (i > 0 && !legs[i - 1].road)
            return error_set(err,
                             "route[%d]: no road goes from \"%s\" to \"%s\" without turning back",
                             i - 1, town->junctions[from].name, town->junctions[to].name);
        from = to;
    }
    legs[track->route.count] = legs[0];
    return true;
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
    assert(items);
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
    AUTO_FREE Leg *legs = memory_zeroed(track->route.count + 1, sizeof *legs);
    Error refused_on_load;
    if (!find_legs(track, town, legs, &refused_on_load))
        abort();
    Samples samples = {0};
    for (int i = 0; i < track->route.count; i++) {
        const Station sections[] = {cross_section(town, legs[i].road, parked_cars),
                                    cross_section(town, legs[i + 1].road, parked_cars)};
        sample_leg(&samples, legs[i], legs[i + 1], sections, i);
    }
    Course *course = memory_zeroed(1, sizeof *course);
    course->track = track;
    lay_stations(course, &samples);
    free(samples.items);
    course_orient(course, 0, course->count);
    return course;
}

static bool check_route(const Track *track, const Town *town, Error *err) {
    AUTO_FREE Leg *legs = memory_zeroed(track->route.count + 1, sizeof *legs);
    if (!find_legs(track, town, legs, err))
        return false;
    float length_m = 0;
    for (int i = 0; i < track->route.count; i++) {
        Frame in = leg_frame(legs[i], 1), out = leg_frame(legs[i + 1], 0);
        float turn_rad = turn_between_rad(in.forward, out.forward);
        const char *junction = track->route.items[(i + 1) % track->route.count];
        if (fabsf(turn_rad) > SHARPEST_TURN_RAD)
            return error_set(err, "the route doubles back at \"%s\"", junction);
        length_m += legs[i].road->length_m;
    }
    return (length_m >= SHORTEST_LAP_M && length_m <= LONGEST_LAP_M) ||
           error_set(err, "the lap is %.0f m long, expected %.0f to %.0f", length_m, SHORTEST_LAP_M,
                     LONGEST_LAP_M);
}

bool streets_check(const Track *track, Error *err) {
    AUTO(town_free) Town *town = town_survey(track->town.target);
    return check_route(track, town, err);
}
