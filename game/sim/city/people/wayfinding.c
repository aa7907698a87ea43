#include "game/sim/city/people/wayfinding.h"

#include "game/sim/city/people/crowd.h"
#include "game/sim/city/people/seats.h"

/* Nearer than this, one does not keep to the footways. */
#define NEAR_M 22.0f
#define NODE_REACHED_M 0.8f
#define CAR_PASSED_M 8.0f

enum { RING_POINTS = 12 };

/* A post beside the line would catch a leg as surely as one on it. */
static bool meets_a_wall(const City *city, Vec3 from, Vec3 to) {
    const float SHIN_M = WALKER_STEP_M + 0.08f, HALF_WIDTH_M = 0.75f * WALKER_RADIUS_M;
    Vec3 left = level_left(level_unit(vec3_sub(to, from)));
    for (int side = -1; side <= 1; side++) {
        Vec3 shift = raised(vec3_scale(left, HALF_WIDTH_M * (float)side), SHIN_M);
        Ray ray = {vec3_add(from, shift), vec3_add(to, shift)};
        physics_cast(city->sim.physics, &ray, 1, GROUP_GROUND | GROUP_PROPS);
        if (ray.hit && ray.normal.z < 0.6f)
            return true;
    }
    return false;
}

bool way_is_open(const City *city, Vec3 from, Vec3 to) {
    const float PIECE_M = 3, CLIMB = 0.8f;
    int pieces = 1 + (int)(level_distance_m(from, to) / PIECE_M);
    float rise_m = WALKER_STEP_M + CLIMB * level_distance_m(from, to) / (float)pieces;
    Vec3 here = from;
    for (int piece = 1; piece <= pieces; piece++) {
        Vec3 next = vec3_lerp(from, to, (float)piece / (float)pieces);
        next.z = here.z;
        if (!walker_find_floor(city->sim.physics, &next, minf(rise_m, 2.2f), rise_m))
            return false;
        if (meets_a_wall(city, here, next) || next.z < minf(from.z, city->town->water_z - 0.5f))
            return false;
        here = next;
    }
    return fabsf(here.z - to.z) < 2;
}

Vec3 footway_nearest_point(const Town *town, int footway, Vec3 position) {
    const int *nodes = town->footways[footway].nodes;
    Vec3 from = town->foot_nodes[nodes[0]].at, to = town->foot_nodes[nodes[1]].at;
    Vec3 along = level_between(from, to);
    float share = vec3_dot(vec3_sub(position, from), along) / maxf(vec3_dot(along, along), 1e-6f);
    return vec3_lerp(from, to, clampf(share, 0, 1));
}

int nearest_footway(const Town *town, Vec3 position) {
    const float SEARCHED_M = 24;
    int nearest = -1;
    float nearest_m = INFINITY;
    ChunkArea area = town_chunks_near(town, position, SEARCHED_M);
    for (int row = area.first_row; row <= area.last_row; row++)
        for (int column = area.first_column; column <= area.last_column; column++) {
            Indices ways = town->chunks[row * town->columns + column].footways;
            for (const int32_t *way = ways.items; way != ways.items + ways.count; way++) {
                float away_m = vec3_distance(position, footway_nearest_point(town, *way, position));
                nearest = away_m < nearest_m ? *way : nearest;
                nearest_m = minf(nearest_m, away_m);
            }
        }
    if (nearest >= 0 || town->footway_count == 0)
        return nearest;
    const FootNode *node = &town->foot_nodes[town_nearest_foot_node(town, position)];
    return node->way_count > 0 ? node->ways[0] : -1;
}

/* The best so far of the places where one could turn, on a way of two straight legs. */
typedef struct {
    const City *city;
    Vec3 from, to, turn;
    float length_m;
} Dogleg;

static void try_turning_at(Dogleg *best, Vec3 turn) {
    float first_m = level_distance_m(best->from, turn);
    float length_m = first_m + level_distance_m(turn, best->to);
    if (length_m < best->length_m && first_m > 0.2f &&
        walker_find_floor(best->city->sim.physics, &turn, 1.5f, 2) &&
        way_is_open(best->city, turn, best->to) && way_is_open(best->city, best->from, turn)) {
        best->turn = turn;
        best->length_m = length_m;
    }
}

static bool find_dogleg(const City *city, Vec3 from, Vec3 to, Vec3 *turn) {
    static const float RINGS_M[] = {1.2f, 3, 6, 11};
    float longest_m = level_distance_m(from, to) + NEAR_M;
    Dogleg best = {city, from, to, .length_m = longest_m};
    for (int i = 0; i < city->town->place_count; i++)
        try_turning_at(&best, city->town->places[i].door.position);
    for (size_t ring = 0; ring < COUNT_OF(RINGS_M); ring++)
        for (int point = 0; point < RING_POINTS; point++) {
            Vec3 out = heading_ahead(2 * PI * (float)point / RING_POINTS);
            try_turning_at(&best, vec3_step(to, out, RINGS_M[ring]));
            try_turning_at(&best, vec3_step(from, out, RINGS_M[ring]));
        }
    *turn = best.turn;
    return best.length_m < longest_m;
}

static Vec3 around_walls(const City *city, Vec3 from, Vec3 to) {
    const float LOOKED_AHEAD_M = 12;
    Vec3 near = vec3_add(from, at_most(vec3_sub(to, from), LOOKED_AHEAD_M)), turn;
    return way_is_open(city, from, near) || !find_dogleg(city, from, near, &turn) ? to : turn;
}

static int nearer_end(const Town *town, int footway, Vec3 position) {
    const int *nodes = town->footways[footway].nodes;
    return nodes[vec3_distance(position, town->foot_nodes[nodes[1]].at) <
                 vec3_distance(position, town->foot_nodes[nodes[0]].at)];
}

/* The way round such a car leads away from the point and would end in turning back to it, so one
 * makes for what lies beyond. Traffic soon moves on. */
static bool is_by_a_left_car(const City *city, Vec3 point) {
    const float BESIDE_M = 2.5f;
    const CarBoxes *cars = &city->crowd->cars;
    for (const CarBox *box = cars->items; box != cars->items + cars->count; box++)
        if (level_within(box->center, point, box->reach_m + 2 * BESIDE_M) &&
            vec3_length(car_box_escape(box, point, BESIDE_M)) > 0 &&
            !car_is_driven_by_traffic(city, box->car))
            return true;
    return false;
}

/* Whichever end of the footway gives the shorter way to the last node, or the node after that. */
static Vec3 along_footway(const City *city, Vec3 from, int footway, int last, Vec3 goal) {
    const FootNode *nodes = city->town->foot_nodes;
    float shortest_m = INFINITY;
    Vec3 next = goal;
    for (int end = 0; end < 2; end++) {
        int node = city->town->footways[footway].nodes[end];
        Way way = router_walk(city->crowd->router, node, last);
        float away_m = level_distance_m(from, nodes[node].at);
        if (way.steps.count == 0 || away_m + way.cost >= shortest_m)
            continue;
        shortest_m = away_m + way.cost;
        Vec3 after = way.steps.count > 1 ? nodes[way.steps.items[1]].at : goal;
        float reached_m = is_by_a_left_car(city, nodes[node].at) ? CAR_PASSED_M : NODE_REACHED_M;
        next = away_m > reached_m ? nodes[node].at : after;
    }
    return next;
}

static Vec3 through_town(const City *city, Vec3 from, Vec3 goal) {
    const Town *town = city->town;
    float away_m = level_distance_m(from, goal);
    Vec3 turn;
    if (away_m < NEAR_M && way_is_open(city, from, goal))
        return goal;
    if (away_m < NEAR_M && find_dogleg(city, from, goal, &turn))
        return turn;
    int first = nearest_footway(town, from), last = nearest_footway(town, goal);
    if (first < 0 || first == last)
        return around_walls(city, from, goal);
    int last_node = nearer_end(town, last, goal);
    if (away_m < level_distance_m(town->foot_nodes[last_node].at, goal) + NODE_REACHED_M &&
        way_is_open(city, from, goal))
        return goal;
    Vec3 next = along_footway(city, from, first, last_node, goal);
    Vec3 nearest = footway_nearest_point(town, first, from);
    if (level_within(from, nearest, town->footways[first].width_m / 2))
        return next;
    Vec3 joined = vec3_add(nearest, at_most(vec3_sub(next, nearest), 2));
    return around_walls(city, from, is_by_a_left_car(city, joined) ? next : joined);
}

Vec3 way_next_point(const City *city, Vec3 from, Vec3 goal) {
    return way_round_cars(city, from, through_town(city, from, goal));
}

Vec3 way_next_point_in_jam(const City *city, Vec3 from, Vec3 goal) {
    return way_through_jam(city, from, through_town(city, from, goal));
}
