/* Where each street race starts, and its gates. A track's own gates are too far apart to show the
 * way through a town, so these stand at every corner too. */

#include "common/text.h"
#include "game/sim/city/career/state.h"

#define START_RADIUS_M 8.0f
#define MOST_GAP_M 160.0f
#define LEAST_GAP_M 35.0f
#define CORNER_CURVATURE (1 / 70.0f)
/* Beyond the road's edge, for a car that dodges over the pavement. */
#define GATE_MARGIN_M 7.0f

static void add_gate(RaceRoute *route, float distance_m) {
    Station station = course_at(route->course, distance_m);
    route->gates[route->gate_count++] = (RaceGate){station.center, station.forward, distance_m,
                                                   station.half_width_m + GATE_MARGIN_M};
}

static bool is_apex(const Course *course, int index) {
    float curvature = fabsf(course_station(course, index)->curvature);
    return curvature > CORNER_CURVATURE &&
           curvature >= fabsf(course_station(course, index - 1)->curvature) &&
           curvature >= fabsf(course_station(course, index + 1)->curvature);
}

static void lay_gates(RaceRoute *route) {
    const Course *course = route->course;
    float least_gap_m = maxf(LEAST_GAP_M, course->length_m / (MAX_RACE_GATES - 2)), last_m = 0;
    for (int index = 0; index < course->count; index++) {
        float distance_m = (float)index * course->spacing_m, gap_m = distance_m - last_m;
        if (gap_m < least_gap_m || course->length_m - distance_m < least_gap_m)
            continue;
        if (is_apex(course, index) || gap_m >= MOST_GAP_M) {
            add_gate(route, distance_m);
            last_m = distance_m;
        }
    }
    add_gate(route, course->length_m);
}

Pose race_route_slot(const RaceRoute *route, int entrant) {
    return course_grid_slot(route->course, entrant, MAX_BIDDERS);
}

void race_routes_make(City *city) {
    Career *career = city->career;
    AssetList races = assets_of_kind(city->sim.assets, &STREET_RACE_KIND);
    for (int i = 0; i < races.count && career->route_count < MAX_STREET_RACES; i++) {
        const StreetRace *race = (const StreetRace *)races.items[i];
        const Track *track = race->track.target;
        if (!asset_is_in_use(city->sim.assets, &race->asset) ||
            !text_equal(track->town.name, ((const Asset *)city->town->plan)->name))
            continue;
        RaceRoute *route = &career->routes[career->route_count++];
        *route = (RaceRoute){race, course_in_town(track, city->town)};
        route->start = race_route_slot(route, 0);
        lay_gates(route);
    }
}

void race_routes_free(Career *career) {
    for (int i = 0; i < career->route_count; i++)
        course_free(&career->routes[i].course);
}

const RaceRoute *race_route_of(const City *city, const StreetRace *race) {
    for (int i = 0; i < city->career->route_count; i++)
        if (text_equal(city->career->routes[i].race->asset.name, race->asset.name))
            return &city->career->routes[i];
    return NULL;
}

const RaceRoute *race_route_at_hand(const City *city) {
    const RaceRoute *nearest = NULL;
    float nearest_m = START_RADIUS_M;
    for (int i = 0; player_has_stopped(city) && i < city->career->route_count; i++) {
        const RaceRoute *route = &city->career->routes[i];
        float away_m = vec3_distance(route->start.position, city->players[CAREER_PLAYER].position);
        if (away_m < nearest_m) {
            nearest = route;
            nearest_m = away_m;
        }
    }
    return nearest;
}

Pose street_race_start(const City *city, const StreetRace *race) {
    const RaceRoute *route = race_route_of(city, race);
    return route ? route->start : POSE_IDENTITY;
}
