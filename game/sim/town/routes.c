#include "game/sim/town/routes.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

#define QUIET_LANE_FACTOR 4.0f

enum { NOWHERE = -1 };

/* What is known of a lane or a foot node. It counts only if its `search` is the present one. */
typedef struct {
    uint32_t search;
    int previous;
    int heap_place; /* NOWHERE once it is settled */
    float cost, estimate;
} Visit;

struct Router {
    const Town *town;
    float top_speed_mps;
    uint32_t search;
    Visit *visits;
    int *heap, heap_count;
    int32_t *steps;
    int capacity;
};

Router *router_new(const Town *town) {
    Router *router = memory_zeroed(1, sizeof *router);
    router->town = town;
    /* Besides every lane, the drive has its first few from part way along, and its goal. */
    router->capacity = town->lane_count + MAX_LANES_EACH_WAY + 1;
    if (town->foot_node_count > router->capacity)
        router->capacity = town->foot_node_count;
    router->visits = memory_zeroed(router->capacity, sizeof *router->visits);
    router->heap = memory_zeroed(router->capacity, sizeof *router->heap);
    router->steps = memory_zeroed(router->capacity, sizeof *router->steps);
    for (int i = 0; i < town->lane_count; i++)
        router->top_speed_mps = maxf(router->top_speed_mps, town->lanes[i].limit_mps);
    return router;
}

void router_free(Router **handle) {
    AUTO_FREE Router *router = STEAL(*handle);
    if (!router)
        return;
    free(router->visits);
    free(router->heap);
    free(router->steps);
}

static void begin_search(Router *router) {
    router->heap_count = 0;
    if (++router->search == 0) {
        memset(router->visits, 0, router->capacity * sizeof *router->visits);
        router->search = 1;
    }
}

static void put_in_heap(Router *router, int place, int node) {
    router->heap[place] = node;
    router->visits[node].heap_place = place;
}

static float estimate_at(const Router *router, int place) {
    return router->visits[router->heap[place]].estimate;
}

/* Notes a way to the node, if it is the best so far. `remaining` must never be too much. */
static void offer(Router *router, int node, int previous, float cost, float remaining) {
    Visit *visit = &router->visits[node];
    bool known = visit->search == router->search;
    if (known && cost >= visit->cost)
        return;
    int place = known && visit->heap_place != NOWHERE ? visit->heap_place : router->heap_count++;
    *visit = (Visit){router->search, previous, place, cost, cost + remaining};
    for (; place > 0 && estimate_at(router, (place - 1) / 2) > visit->estimate;
         place = (place - 1) / 2)
        put_in_heap(router, place, router->heap[(place - 1) / 2]);
    put_in_heap(router, place, node);
}

static int settle_next(Router *router) {
    if (router->heap_count == 0)
        return NOWHERE;
    int best = router->heap[0], last = router->heap[--router->heap_count], place = 0;
    for (int child = 1; child < router->heap_count; child = 2 * place + 1) {
        child += child + 1 < router->heap_count &&
                 estimate_at(router, child + 1) < estimate_at(router, child);
        if (estimate_at(router, child) >= router->visits[last].estimate)
            break;
        put_in_heap(router, place, router->heap[child]);
        place = child;
    }
    put_in_heap(router, place, last);
    router->visits[best].heap_place = NOWHERE;
    return best;
}

/* Writes the nodes up to this one at the end of `steps`. */
static int32_t *trace_back(Router *router, int node) {
    int32_t *first = router->steps + router->capacity;
    for (; node != NOWHERE; node = router->visits[node].previous)
        *--first = node;
    return first;
}

float lane_cost_s(const Lane *lane, bool shortcuts) {
    return lane->length_m / lane->limit_mps *
           (lane->traffic > 0 || shortcuts ? 1 : QUIET_LANE_FACTOR);
}

/* A drive's nodes are the starts of lanes; then the lanes of the first road, from where the drive
 * begins; then the goal. */
typedef struct {
    Router *router;
    LanePlace to;
    Vec3 goal_at;
    int kerb_lane; /* of the first road */
    float start_share;
    bool shortcuts;
} Drive;

static int goal_node(const Drive *drive) {
    return drive->router->town->lane_count + MAX_LANES_EACH_WAY;
}

static int lane_of_node(const Drive *drive, int node) {
    int past_lanes = node - drive->router->town->lane_count;
    return past_lanes < 0 ? node : drive->kerb_lane + past_lanes;
}

static float start_share(const Drive *drive, int node) {
    return node < drive->router->town->lane_count ? 0 : drive->start_share;
}

static float share_of(const Town *town, LanePlace place) {
    return clampf(place.along_m / town->lanes[place.lane].length_m, 0, 1);
}

static void drive_on_from(const Drive *drive, int node) {
    Router *router = drive->router;
    int index = lane_of_node(drive, node);
    const Lane *lanes = router->town->lanes, *lane = &lanes[index];
    float cost = router->visits[node].cost, whole_s = lane_cost_s(lane, drive->shortcuts);
    float from = start_share(drive, node), to_goal = share_of(router->town, drive->to) - from;
    if (index == drive->to.lane && to_goal >= 0)
        offer(router, goal_node(drive), node, cost + whole_s * to_goal, 0);
    for (int side = 0; side < 2; side++)
        if (lane->beside[side] != NO_LANE)
            offer(router, node + lane->beside[side] - index, node, cost + LANE_CHANGE_S, 0);
    float remaining_s =
        vec3_distance(lane->points[lane->point_count - 1], drive->goal_at) / router->top_speed_mps;
    for (int i = 0; i < lane->exit_count; i++)
        offer(router, lane->exits[i], node, cost + whole_s * (1 - from), remaining_s);
}

static Way collect_drive(const Drive *drive) {
    Router *router = drive->router;
    const Visit *goal = &router->visits[goal_node(drive)];
    int32_t *steps = trace_back(router, goal->previous);
    Way way = {{steps, (int)(router->steps + router->capacity - steps)}, .cost = goal->cost};
    for (int i = 0; i < way.steps.count; i++) {
        float from = start_share(drive, steps[i]);
        steps[i] = lane_of_node(drive, steps[i]);
        const Lane *lane = &router->town->lanes[steps[i]];
        if (i == way.steps.count - 1)
            way.length_m += lane->length_m * (share_of(router->town, drive->to) - from);
        else if (lane->road < 0 ||
                 router->town->lanes[lane_of_node(drive, steps[i + 1])].road != lane->road)
            way.length_m += lane->length_m * (1 - from);
    }
    return way;
}

Way router_drive(Router *router, LanePlace from, LanePlace to, bool shortcuts) {
    const Town *town = router->town;
    Drive drive = {router,
                   to,
                   lane_pose(&town->lanes[to.lane], to.along_m).position,
                   from.lane,
                   share_of(town, from),
                   shortcuts};
    while (town->lanes[drive.kerb_lane].beside[1] != NO_LANE)
        drive.kerb_lane = town->lanes[drive.kerb_lane].beside[1];
    begin_search(router);
    offer(router, town->lane_count + from.lane - drive.kerb_lane, NOWHERE, 0, 0);
    for (int node; (node = settle_next(router)) != NOWHERE;) {
        if (node == goal_node(&drive))
            return collect_drive(&drive);
        drive_on_from(&drive, node);
    }
    return (Way){0};
}

Way router_walk(Router *router, int from_node, int to_node) {
    const Town *town = router->town;
    begin_search(router);
    offer(router, from_node, NOWHERE, 0, 0);
    for (int node; (node = settle_next(router)) != NOWHERE;) {
        float walked_m = router->visits[node].cost;
        if (node == to_node) {
            int32_t *steps = trace_back(router, node);
            return (Way){
                {steps, (int)(router->steps + router->capacity - steps)}, walked_m, walked_m};
        }
        for (int i = 0; i < town->foot_nodes[node].way_count; i++) {
            const Footway *way = &town->footways[town->foot_nodes[node].ways[i]];
            int next = way->nodes[way->nodes[0] == node];
            offer(router, next, node, walked_m + way->length_m,
                  vec3_distance(town->foot_nodes[next].at, town->foot_nodes[to_node].at));
        }
    }
    return (Way){0};
}
