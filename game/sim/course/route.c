#include "game/sim/course/route.h"

/* From the stations of a lap whose fork ends at `from_last` to those of one where it ends at
 * `to_last`. In a junction the two roads keep step, so that crossing the seam gains nothing. */
static float carry_over(const Fork *fork, int station, int from_last, int to_last) {
    int parted = fork->first + fork->junctions[AT_FORK].length;
    int meeting = from_last - fork->junctions[AT_MERGE].length;
    float share = station <= parted    ? 0
                  : station >= meeting ? 1
                                       : rampf((float)parted, (float)meeting, (float)station);
    return (float)station + share * (float)(to_last - from_last);
}

float route_main_station(const Fork *fork, int station) {
    return carry_over(fork, station, fork->route_last, fork->last);
}

int route_station_at(const Course *course, RoutePlace place, int route) {
    int station = place.station;
    if (place.route == route)
        return station;
    if (place.route)
        station = (int)(route_main_station(&course->forks[place.route - 1], station) + 0.5f);
    if (route) {
        const Fork *fork = &course->forks[route - 1];
        station = (int)(carry_over(fork, station, fork->last, fork->route_last) + 0.5f);
    }
    return station;
}

RoutePlace route_place_of_laid(const Course *course, int laid) {
    const Station *station = &course->stations[laid];
    if (!station->on_branch)
        return (RoutePlace){0, laid};
    const Fork *fork = &course->forks[station->fork - 1];
    return (RoutePlace){station->fork, fork->first + 1 + laid - fork->first_laid};
}

static bool is_over_the_seam(const Station *station, Vec3 position) {
    float offset_m = vec3_dot(vec3_sub(position, station->center), station->left);
    return (station->open[LEFT] && offset_m > station->reach_m[LEFT]) ||
           (station->open[RIGHT] && -offset_m > station->reach_m[RIGHT]);
}

static RoutePlace follow_on(const Course *course, RoutePlace hint, int route, Vec3 position) {
    const Course *lap = course_route(course, route);
    RoutePlace place = {route, course_follow(lap, route_station_at(course, hint, route), position)};
    if (route && !lap->stations[place.station].on_branch)
        return (RoutePlace){0, route_station_at(course, place, 0)};
    return place;
}

RoutePlace route_follow(const Course *course, RoutePlace hint, Vec3 position) {
    RoutePlace place = follow_on(course, hint, hint.route, position);
    const Station *station = &course_route(course, place.route)->stations[place.station];
    if (!station->fork || !is_over_the_seam(station, position))
        return place;
    return follow_on(course, place, place.route ? 0 : station->fork, position);
}

float route_progress_m(const Course *course, RoutePlace place, Vec3 position) {
    const Course *lap = course_route(course, place.route);
    const Station *station = &lap->stations[place.station];
    float ahead_m = vec3_dot(vec3_sub(position, station->center), station->forward);
    if (station->on_branch)
        ahead_m *= (station[1].lap_m - station->lap_m) / lap->spacing_m;
    return station->lap_m + ahead_m;
}
