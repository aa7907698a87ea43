/* Lanes along roads and across junctions. */
#include "game/sim/town/site.h"
#include "game/sim/units.h"

#define ROAD_STEP_M 3.0f
#define TURN_STEP_M 1.5f
#define SHARPEST_TURN_RAD (128 * DEGREES)
#define STRAIGHT_WITHIN_RAD (45 * DEGREES)
#define CORNERING_MPS2 3.5f

enum { CURVE_PIECES = 12 };

/* From the centre line to the right, for lanes that are counted from the kerb. */
static float lane_offset_m(const RoadClass *road, int lane) {
    return road_half_width_m(road) - road->shoulder_m - ((float)lane + 0.5f) * road->lane_m;
}

static Lane *add_lane(Site *site, const Polyline *line, float step_m) {
    EvenLine even = polyline_even(line, step_m, &site->town->arena);
    Lane *lane = SITE_ADD(site, lanes, lane_count);
    *lane = (Lane){even.points,
                   even.count,
                   even.length_m,
                   even.step_m,
                   .road = -1,
                   .junction = NO_JUNCTION,
                   .beside = {NO_LANE, NO_LANE},
                   .oncoming = NO_LANE,
                   .phase = -1};
    return lane;
}

/* The lanes that leave that end of the road. */
static void add_road_lanes(Site *site, const TownRoad *road, int end) {
    const RoadClass *kind = road->road_class;
    Arm *from = site_arm(site, road, end), *to = site_arm(site, road, 1 - end);
    int first = site->town->lane_count;
    from->lanes[OUTWARDS] = to->lanes[INWARDS] = (IndexRun){first, kind->lanes};
    float start_m = arm_stop_line_m(&site->hubs[road->junctions[end]], from);
    float stop_m = road_span_m(road) - arm_stop_line_m(&site->hubs[road->junctions[1 - end]], to);
    int pieces = (int)((stop_m - start_m) / ROAD_STEP_M) + 1;
    AUTO(polyline_free) Polyline line = {0};
    for (int i = 0; i < kind->lanes; i++) {
        line.count = 0;
        for (int piece = 0; piece <= pieces; piece++) {
            Frame middle = arm_frame(from, lerpf(start_m, stop_m, (float)piece / (float)pieces));
            *GROWING_PUSH(line) = frame_beside(middle, -lane_offset_m(kind, i));
        }
        Lane *lane = add_lane(site, &line, ROAD_STEP_M);
        lane->width_m = kind->lane_m;
        lane->limit_mps = kind->limit_kmh / KMH_PER_MPS;
        lane->road = (int)(road - site->town->roads);
        lane->traffic = kind->traffic;
        lane->beside[0] = i + 1 < kind->lanes ? first + i + 1 : NO_LANE;
        lane->beside[1] = i > 0 ? first + i - 1 : NO_LANE;
        if (kind->lanes == 1 && !kind->one_way && kind->median_m == 0)
            lane->oncoming = end ? first - 1 : first + 1;
    }
}

/* A way across a junction. */
typedef struct {
    int junction;
    const Arm *from, *to;
    LaneTurn turn;
} Movement;

static float heading_change_rad(const Arm *from, const Arm *to) {
    float change_rad = to->bearing_rad - from->bearing_rad - PI;
    return change_rad - 2 * PI * floorf(change_rad / (2 * PI) + 0.5f);
}

/* At a fork or a merge only the straightest way is straight on, so a ramp keeps to its side. */
static LaneTurn classify_turn(const Hub *hub, const Arm *from, const Arm *to) {
    if (hub->arm_count <= 2)
        return from == to ? TURN_BACK : TURN_STRAIGHT;
    float change_rad = heading_change_rad(from, to);
    bool straight = fabsf(change_rad) < STRAIGHT_WITHIN_RAD;
    for (const Arm *other = hub->arms; other < hub->arms + hub->arm_count; other++)
        straight &= fabsf(heading_change_rad(from, other)) >= fabsf(change_rad) &&
                    fabsf(heading_change_rad(other, to)) >= fabsf(change_rad);
    return straight ? TURN_STRAIGHT : change_rad > 0 ? TURN_LEFT : TURN_RIGHT;
}

static bool is_allowed(const Hub *hub, const Movement *movement) {
    if (movement->to->lanes[OUTWARDS].count == 0)
        return false;
    if (hub->arm_count <= 2)
        return movement->from != movement->to || hub->arm_count == 1;
    const Arm *through[2];
    bool divided = hub_through_road(hub, through) && through[0]->road->road_class->median_m > 0;
    if (divided && movement->turn != TURN_RIGHT && (movement->from->phase || movement->to->phase))
        return false;
    return fabsf(heading_change_rad(movement->from, movement->to)) < SHARPEST_TURN_RAD;
}

static void trace_way_round(Polyline *line, const Hub *hub, Frame in, Frame out) {
    float radius_m = dead_end_radius_m(hub->arms[0].road->road_class) - 3.5f;
    Frame middle = frame_facing(hub->at, in.forward);
    Frame near_side = frame_moved(middle, 0, -radius_m);
    Frame far_end = frame_facing(frame_moved(middle, radius_m, 0).at, middle.left);
    Frame far_side = frame_reversed(frame_moved(middle, 0, radius_m));
    const Frame stages[] = {in, near_side, far_end, far_side, out};
    for (size_t i = 1; i < COUNT_OF(stages); i++)
        polyline_add_curve(line, stages[i - 1], stages[i], CURVE_PIECES);
}

static float cornering_limit_mps(const Lane *lane) {
    float sharpest = 1e-6f;
    for (const Vec3 *point = lane->points + 1; point < lane->points + lane->point_count - 1;
         point++) {
        Vec3 bend = vec3_sub(vec3_sub(point[1], point[0]), vec3_sub(point[0], point[-1]));
        sharpest = maxf(sharpest, vec3_length(bend) / (lane->step_m * lane->step_m));
    }
    return sqrtf(CORNERING_MPS2 / sharpest);
}

static void add_turn(Site *site, const Movement *movement, int from_lane, int to_lane) {
    Town *town = site->town;
    const Hub *hub = &site->hubs[movement->junction];
    const Arm *from = movement->from, *to = movement->to;
    int before = from->lanes[INWARDS].first + from_lane,
        after = to->lanes[OUTWARDS].first + to_lane;
    Frame in = frame_moved(frame_reversed(arm_frame(from, 0)), 0,
                           -lane_offset_m(from->road->road_class, from_lane));
    Frame out = frame_moved(arm_frame(to, 0), 0, -lane_offset_m(to->road->road_class, to_lane));
    AUTO(polyline_free) Polyline line = {0};
    *GROWING_PUSH(line) = town->lanes[before].points[town->lanes[before].point_count - 1];
    if (movement->turn == TURN_BACK)
        trace_way_round(&line, hub, in, out);
    else
        polyline_add_curve(&line, in, out, CURVE_PIECES);
    *GROWING_PUSH(line) = town->lanes[after].points[0];

    static const int PRECEDENCE[] = {[TURN_STRAIGHT] = 2, [TURN_RIGHT] = 1, [TURN_BACK] = 0};
    Lane *lane = add_lane(site, &line, TURN_STEP_M);
    Lane *entry = &town->lanes[before], *exit = &town->lanes[after];
    lane->width_m = minf(entry->width_m, exit->width_m);
    lane->limit_mps = minf(minf(entry->limit_mps, exit->limit_mps), cornering_limit_mps(lane));
    lane->traffic = minf(entry->traffic, exit->traffic);
    lane->junction = movement->junction;
    lane->turn = movement->turn;
    lane->phase = town->junctions[movement->junction].phase_count ? from->phase : -1;
    /* The main road first, then straight on before right before left, and never a tie. */
    lane->priority = ((from->phase == 0) * 3 + PRECEDENCE[movement->turn]) * MAX_ARMS;
    lane->priority = (lane->priority + (int)(from - hub->arms)) * MAX_LANES_EACH_WAY - from_lane +
                     MAX_LANES_EACH_WAY;
    lane->exits[lane->exit_count++] = after;
    entry->exits[entry->exit_count++] = town->lane_count - 1;
}

/* Right turns are from the kerb and left turns from the middle, unless a lane has no other way. */
static void add_turns_from(Site *site, int junction, const Arm *from, int lane) {
    const Hub *hub = &site->hubs[junction];
    int entry = from->lanes[INWARDS].first + lane, innermost = from->lanes[INWARDS].count - 1;
    for (int any = 0; any < 2 && site->town->lanes[entry].exit_count == 0; any++) {
        for (const Arm *to = hub->arms; to < hub->arms + hub->arm_count; to++) {
            Movement movement = {junction, from, to, classify_turn(hub, from, to)};
            bool own_side = movement.turn == TURN_RIGHT  ? lane == 0
                            : movement.turn == TURN_LEFT ? lane == innermost
                                                         : true;
            if (!is_allowed(hub, &movement) || !(own_side || any))
                continue;
            int last = to->lanes[OUTWARDS].count - 1;
            bool to_middle = (movement.turn == TURN_LEFT && own_side) || lane > last;
            add_turn(site, &movement, lane, to_middle ? last : lane);
        }
    }
}

/* Spreads a mark from lane 0 to all that it leads to, or to all that lead to it. */
static int find_unreached_lane(const Town *town, bool backwards) {
    AUTO_FREE bool *reached = memory_zeroed(town->lane_count, sizeof *reached);
    reached[0] = true;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (int i = 0; i < town->lane_count; i++) {
            const Lane *lane = &town->lanes[i];
            for (int way = -2; way < lane->exit_count; way++) {
                int next = way < 0 ? lane->beside[way + 2] : lane->exits[way];
                if (next != NO_LANE && reached[i] != reached[next] && reached[i] != backwards)
                    spreading = reached[i] = reached[next] = true;
            }
        }
    }
    for (int i = 0; i < town->lane_count; i++)
        if (!reached[i] && town->lanes[i].road >= 0)
            return i;
    return NO_LANE;
}

static bool check_reach(const Town *town, Error *err) {
    for (int backwards = 0; backwards < 2; backwards++) {
        int lane = find_unreached_lane(town, backwards);
        if (lane == NO_LANE)
            continue;
        const TownRoad *ends[] = {&town->roads[0], &town->roads[town->lanes[lane].road]};
        return error_set(err, "there is no way to drive from %s to every lane of %s",
                         town_road_name(town, ends[backwards]).text,
                         town_road_name(town, ends[!backwards]).text);
    }
    return true;
}

bool site_lay_lanes(Site *site, Error *err) {
    Town *town = site->town;
    for (int i = 0; i < town->road_count; i++)
        for (int end = 0; end < (town->roads[i].road_class->one_way ? 1 : 2); end++)
            add_road_lanes(site, &town->roads[i], end);
    for (int i = 0; i < town->junction_count; i++) {
        const Hub *hub = &site->hubs[i];
        for (const Arm *arm = hub->arms; arm < hub->arms + hub->arm_count; arm++) {
            for (int lane = 0; lane < arm->lanes[INWARDS].count; lane++) {
                add_turns_from(site, i, arm, lane);
                if (town->lanes[arm->lanes[INWARDS].first + lane].exit_count == 0)
                    return error_set(err, "%s has no way on at \"%s\"",
                                     town_road_name(town, arm->road).text, town->junctions[i].name);
            }
        }
    }
    return check_reach(town, err);
}
