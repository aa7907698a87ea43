/* Branches. Each gives a route: a whole lap that leaves the main road there and nowhere else, as a
 * Course of its own, so that whatever follows a course can follow a route. Route 0 is the main lap.
 * Gates, the grid and the collision mesh are the main lap's alone. */
#pragma once

#include "game/sim/course/course.h"

static inline int course_route_count(const Course *course) {
    return 1 + course->fork_count;
}

static inline const Course *course_route(const Course *course, int route) {
    return route ? course->forks[route - 1].route : course;
}

/* One station of one route. */
typedef struct {
    int route, station;
} RoutePlace;

/* The station of `route` that is level with a place on any route, by progress round the lap. */
int route_station_at(const Course *course, RoutePlace place, int route);
/* Where among the main lap's stations one of the fork's route counts as being. */
float route_main_station(const Fork *fork, int station);
/* Which station one of the main lap's `laid_count` is. */
RoutePlace route_place_of_laid(const Course *course, int laid);

/* Walks from `hint` to the nearest station, and changes road only across a junction. The route is 0
 * wherever there is no branch. */
RoutePlace route_follow(const Course *course, RoutePlace hint, Vec3 position);
/* How far round the main lap a position near `place` counts as. */
float route_progress_m(const Course *course, RoutePlace place, Vec3 position);
