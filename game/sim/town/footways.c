/* Where people walk: along pavements, round corners, over crossings and up to doors. */
#include "game/sim/town/site.h"

#define WIDTH_M 1.3f
#define CROSSING_WIDTH_M 2.6f
#define STRAYING_M 0.12f
#define LONGEST_M 40.0f
#define TRACE_STEP_M 3.0f

enum { ON_LEFT, ON_RIGHT };

static int add_node(Site *site, Vec3 at) {
    SITE_ADD(site, foot_nodes, foot_node_count)->at = at;
    return site->town->foot_node_count - 1;
}

static Footway *add_way(Site *site, int from, int to) {
    Town *town = site->town;
    FootNode *ends[] = {&town->foot_nodes[from], &town->foot_nodes[to]};
    for (int end = 0; end < 2; end++)
        ends[end]->ways[ends[end]->way_count++] = town->footway_count;
    Footway *way = SITE_ADD(site, footways, footway_count);
    *way = (Footway){{from, to},
                     vec3_distance(ends[0]->at, ends[1]->at),
                     WIDTH_M,
                     .junction = NO_JUNCTION,
                     .phase = -1};
    return way;
}

static void add_crossing(Site *site, int junction, int from, int to, float width_m) {
    int phases = site->town->junctions[junction].phase_count;
    Footway *way = add_way(site, from, to);
    way->crossing = true;
    way->width_m = width_m;
    way->junction = phases ? junction : NO_JUNCTION;
    way->phase = phases - 1;
}

static bool is_straight(const Vec3 *points, size_t first, size_t last) {
    for (size_t i = first + 1; i < last; i++) {
        float share = segment_share(points[first], points[last], points[i]);
        if (vec3_distance(vec3_lerp(points[first], points[last], share), points[i]) > STRAYING_M)
            return false;
    }
    return vec3_distance(points[first], points[last]) < LONGEST_M;
}

/* Follows a line from one node to another in as few straight ways as keep close to it. */
static void add_ways_along(Site *site, const Polyline *line, int from, int to) {
    for (size_t first = 0, last = 2; last < line->count; last++) {
        if (is_straight(line->items, first, last))
            continue;
        first = last - 1;
        int node = add_node(site, line->items[first]);
        add_way(site, from, node);
        from = node;
    }
    add_way(site, from, to);
}

static bool is_paved(const Arm *arm) {
    return arm->road->road_class->pavement_m > 0;
}

static Vec3 walk_beside(const Arm *arm, float beyond_m, int side) {
    Frame middle = arm_frame(arm, beyond_m);
    EdgePoint edge =
        edge_beside(arm->road->road_class, side == ON_LEFT ? frame_reversed(middle) : middle);
    return edge_across(&edge, WALK_SHARE);
}

/* From the arm's left pavement to the next one, over the mouths of any roads that have none. */
static void walk_round_corner(Site *site, int junction, int arm) {
    const Hub *hub = &site->hubs[junction];
    int next = arm + 1;
    while (!is_paved(hub_arm(hub, next)))
        next++;
    int from = hub->arms[arm].foot_nodes[ON_LEFT], to = hub_arm(hub, next)->foot_nodes[ON_RIGHT];
    if (next > arm + 1) {
        if (hub_arm(hub, next) != &hub->arms[arm] || !arm_has_crossing(hub, &hub->arms[arm]))
            add_crossing(site, junction, from, to, WIDTH_M);
        return;
    }
    Corner corner = hub_corner(hub, arm);
    AUTO(polyline_free) Polyline line = {0};
    *GROWING_PUSH(line) = site->town->foot_nodes[from].at;
    for (int i = 0; i < corner.count; i++)
        *GROWING_PUSH(line) = edge_across(&corner.points[i], WALK_SHARE);
    *GROWING_PUSH(line) = site->town->foot_nodes[to].at;
    add_ways_along(site, &line, from, to);
}

static void walk_junction(Site *site, int junction) {
    Hub *hub = &site->hubs[junction];
    for (Arm *arm = hub->arms; arm < hub->arms + hub->arm_count; arm++) {
        for (int side = 0; side < 2 && is_paved(arm); side++)
            arm->foot_nodes[side] = add_node(site, walk_beside(arm, CROSSING_OUT_M, side));
        if (arm_has_crossing(hub, arm))
            add_crossing(site, junction, arm->foot_nodes[0], arm->foot_nodes[1], CROSSING_WIDTH_M);
    }
    for (int i = 0; i < hub->arm_count; i++)
        if (is_paved(&hub->arms[i]))
            walk_round_corner(site, junction, i);
}

static void walk_road(Site *site, const TownRoad *road, int side) {
    const Arm *from = site_arm(site, road, 0), *to = site_arm(site, road, 1);
    float last_m = road_span_m(road) - CROSSING_OUT_M;
    int pieces = (int)(last_m / TRACE_STEP_M);
    AUTO(polyline_free) Polyline line = {0};
    for (int i = 0; i <= pieces; i++)
        *GROWING_PUSH(line) =
            walk_beside(from, lerpf(CROSSING_OUT_M, last_m, (float)i / (float)pieces), side);
    add_ways_along(site, &line, from->foot_nodes[side], to->foot_nodes[1 - side]);
}

void site_lay_footways(Site *site) {
    const Town *town = site->town;
    for (int i = 0; i < town->junction_count; i++)
        walk_junction(site, i);
    for (int i = 0; i < town->road_count; i++)
        for (int side = 0; side < 2 && town->roads[i].road_class->pavement_m > 0; side++)
            walk_road(site, &town->roads[i], side);
}

static Vec3 nearest_on_way(const Town *town, const Footway *way, Vec3 position) {
    Vec3 from = town->foot_nodes[way->nodes[0]].at, to = town->foot_nodes[way->nodes[1]].at;
    return vec3_lerp(from, to, clampf(segment_share(from, to, position), 0.02f, 0.98f));
}

int site_add_door(Site *site, Vec3 on_pavement, Vec3 at) {
    Town *town = site->town;
    int nearest = 0;
    float least_m = INFINITY;
    for (int i = 0; i < town->footway_count; i++) {
        float away_m =
            vec3_distance(nearest_on_way(town, &town->footways[i], on_pavement), on_pavement);
        if (away_m < least_m && !town->footways[i].crossing) {
            least_m = away_m;
            nearest = i;
        }
    }
    /* That way now ends at a new node, and another goes on from there. */
    int fork = add_node(site, nearest_on_way(town, &town->footways[nearest], on_pavement));
    Footway *way = &town->footways[nearest];
    int beyond = way->nodes[1];
    FootNode *cut_off = &town->foot_nodes[beyond], *added = &town->foot_nodes[fork];
    for (int i = 0; i < cut_off->way_count; i++)
        if (cut_off->ways[i] == nearest)
            cut_off->ways[i] = cut_off->ways[--cut_off->way_count];
    way->nodes[1] = fork;
    way->length_m = vec3_distance(town->foot_nodes[way->nodes[0]].at, added->at);
    added->ways[added->way_count++] = nearest;
    add_way(site, fork, beyond);
    int door = add_node(site, at);
    add_way(site, fork, door);
    return door;
}

const Place *site_find_cut_off_place(const Site *site) {
    const Town *town = site->town;
    if (town->place_count == 0)
        return NULL;
    AUTO_FREE bool *reached = memory_zeroed(town->foot_node_count, sizeof *reached);
    AUTO_FREE int *queue = memory_zeroed(town->foot_node_count, sizeof *queue);
    queue[0] = town->places[0].foot_node;
    reached[queue[0]] = true;
    for (int done = 0, queued = 1; done < queued; done++) {
        const FootNode *node = &town->foot_nodes[queue[done]];
        for (int i = 0; i < node->way_count; i++) {
            const int *ends = town->footways[node->ways[i]].nodes;
            int next = ends[ends[0] == queue[done]];
            if (!reached[next])
                queue[queued++] = next;
            reached[next] = true;
        }
    }
    for (int i = 0; i < town->place_count; i++)
        if (!reached[town->places[i].foot_node])
            return &town->places[i];
    return NULL;
}
