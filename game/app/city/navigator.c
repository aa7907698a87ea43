#include "game/app/city/navigator.h"

#include <stdlib.h>

#define POINT_STEP_M 5.0f
#define SEARCH_AGAIN_M 4.0f
/* Nearer than this, one goes straight there, whichever way the lanes run. */
#define IN_REACH_M 45.0f
#define LONGEST_WALK_M 250.0f
#define LOOK_AHEAD_M 18.0f
#define LOOK_AHEAD_S 1.6f

void navigator_open(Navigator *navigator, const Town *town) {
    *navigator = (Navigator){town, router_new(town)};
}

void navigator_close(Navigator *navigator) {
    router_free(&navigator->router);
    free(navigator->route.items);
}

static void line_to(Navigator *navigator, Vec3 to) {
    Vec3 from = navigator->route.items[navigator->route.count - 1];
    float length_m = vec3_distance(from, to);
    int steps = (int)ceilf(length_m / POINT_STEP_M);
    for (int step = 1; step <= steps; step++)
        *GROWING_PUSH(navigator->route) = vec3_lerp(from, to, (float)step / (float)steps);
    navigator->length_m += length_m;
}

static void follow_lane(Navigator *navigator, const Lane *lane, float from_m, float to_m) {
    int steps = (int)ceilf((to_m - from_m) / POINT_STEP_M);
    for (int step = 1; step <= steps; step++)
        line_to(navigator,
                lane_pose(lane, lerpf(from_m, to_m, (float)step / (float)steps)).position);
}

static void drive(Navigator *navigator, Vec3 heading) {
    const Town *town = navigator->town;
    LanePlace from = town_nearest_lane(town, navigator->from, heading);
    LanePlace to = town_nearest_lane(town, navigator->to, (Vec3){0});
    Way way = router_drive(navigator->router, from, to, false);
    /* A goal is as good from the other side of its street, and that saves a trip round the block.
     */
    int across = town->lanes[to.lane].oncoming;
    if (across != NO_LANE) {
        float cost = way.steps.count ? way.cost : INFINITY;
        const Lane *lane = &town->lanes[across];
        LanePlace other = {across, lane_follow(lane, lane->length_m - to.along_m, navigator->to)};
        way = router_drive(navigator->router, from, other, false);
        if (way.steps.count && way.cost < cost)
            to = other;
        else
            way = router_drive(navigator->router, from, to, false);
    }
    float along_m = from.along_m;
    for (int i = 0; i < way.steps.count; i++) {
        const Lane *lane = &town->lanes[way.steps.items[i]];
        bool last = i + 1 == way.steps.count;
        int next = last ? NO_LANE : way.steps.items[i + 1];
        if (!last && (next == lane->beside[0] || next == lane->beside[1]))
            continue;
        follow_lane(navigator, lane, along_m, last ? to.along_m : lane->length_m);
        along_m = 0;
    }
}

static bool walk(Navigator *navigator) {
    const Town *town = navigator->town;
    Way way = router_walk(navigator->router, town_nearest_foot_node(town, navigator->from),
                          town_nearest_foot_node(town, navigator->to));
    /* Its ends may lie behind the player and beyond the goal. */
    for (int i = 1; i + 1 < way.steps.count; i++)
        line_to(navigator, town->foot_nodes[way.steps.items[i]].at);
    return way.steps.count > 0;
}

static void search(Navigator *navigator, const CityStatus *status) {
    navigator->from = status->pose.position;
    navigator->to = status->goal.at;
    navigator->route.count = 0;
    navigator->length_m = 0;
    *GROWING_PUSH(navigator->route) = navigator->from;
    float away_m = vec3_distance(navigator->from, navigator->to);
    bool on_foot = !status->in_car && away_m < LONGEST_WALK_M;
    if (away_m > IN_REACH_M && !status->goal.direct && !(on_foot && walk(navigator)))
        drive(navigator,
              status->in_car ? quat_rotate(status->pose.rotation, VEC3_FORWARD) : (Vec3){0});
    line_to(navigator, navigator->to);
}

void navigator_update(Navigator *navigator, const CityStatus *status) {
    if (!status->goal.set) {
        navigator->route.count = 0;
        return;
    }
    Vec3 position = status->pose.position;
    if (navigator->route.count == 0 || vec3_distance(position, navigator->from) > SEARCH_AGAIN_M ||
        vec3_distance(status->goal.at, navigator->to) > SEARCH_AGAIN_M)
        search(navigator, status);
    float ahead_m = LOOK_AHEAD_M + LOOK_AHEAD_S * vec3_length(status->velocity_mps);
    size_t index = 0;
    while (index + 1 < navigator->route.count &&
           vec3_distance(navigator->route.items[index], position) < ahead_m)
        index++;
    navigator->towards = navigator->route.items[index];
}
