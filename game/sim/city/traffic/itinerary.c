/* Which lanes a driver takes, and the trail along them. */
#include <string.h>

#include "game/sim/city/traffic/thought.h"

enum {
    LANES_KEPT_IN_HAND = 7,
    LOOK_AGAIN_TICKS = 2 * TICKS_PER_SECOND,
    BETWEEN_TURNS_TICKS = 8 * TICKS_PER_SECOND,
};

#define OFF_THE_LANE_M 9.0f
#define TURNING_ROUND_S 14.0f
/* A lawful driver who is under way turns in the road only to save this much. */
#define LONG_WAY_ROUND_S 75.0f
/* Traffic that is further than this from every player tends to turn towards the nearest. */
#define WANDERED_M 130.0f

static const Lane *lane_at(const Thought *thought, int index) {
    return &thought->town->lanes[thought->mind->itinerary.lanes[index]];
}

static void start_on(Thought *thought, int lane, float along_m) {
    Itinerary *itinerary = &thought->mind->itinerary;
    itinerary->lanes[0] = lane;
    itinerary->count = itinerary->routed = 1;
    itinerary->along_m = along_m;
    itinerary->arrives = false;
    itinerary->change_to = NO_LANE;
    itinerary->changed_tick = thought->city->sim.tick;
}

static void move_over_to(Thought *thought, int lane) {
    const Lane *to = &thought->town->lanes[lane];
    float share = thought->mind->itinerary.along_m / lane_at(thought, 0)->length_m;
    share = lane == lane_at(thought, 0)->oncoming ? 1 - share : share;
    start_on(thought, lane, lane_follow(to, share * to->length_m, thought->self.center));
}

static bool can_reach(const Thought *thought, LanePlace place) {
    Vec3 to = lane_pose(&thought->town->lanes[place.lane], place.along_m).position;
    float distance_m = level_distance_m(to, thought->self.center);
    Vec3 direction = level_unit(vec3_sub(to, thought->self.center));
    return distance_m < 4 ||
           off_road_clear_m(thought, thought->self.center, direction, distance_m) >= distance_m;
}

/* From a yard, the way out is by its own gate, though another road may be nearer. */
static void find_road(Thought *thought) {
    const float YARD_M = 45;
    const Town *town = thought->town;
    LanePlace place = town_nearest_lane(town, thought->self.center, thought->self.nose);
    if (!can_reach(thought, place))
        for (int i = 0; i < town->place_count; i++)
            if (vec3_distance(town->places[i].stop.position, thought->self.center) < YARD_M)
                place = town->places[i].kerb;
    start_on(thought, place.lane, place.along_m);
}

static void pass_to_next_lane(Itinerary *itinerary) {
    memmove(itinerary->lanes, itinerary->lanes + 1, --itinerary->count * sizeof *itinerary->lanes);
    itinerary->along_m = 0;
    if (itinerary->routed > 1) {
        itinerary->routed--;
    } else {
        itinerary->arrives = false;
        itinerary->change_to = NO_LANE;
    }
}

static void keep_up(Thought *thought) {
    Itinerary *itinerary = &thought->mind->itinerary;
    Vec3 center = thought->self.center;
    while (itinerary->count > 0) {
        const Lane *lane = lane_at(thought, 0);
        itinerary->along_m = lane_follow(lane, itinerary->along_m, center);
        if (itinerary->along_m < lane->length_m - 0.05f || itinerary->count == 1)
            break;
        pass_to_next_lane(itinerary);
    }
    bool lost = itinerary->count == 0;
    if (!lost && thought->city->sim.tick - itinerary->changed_tick > LOOK_AGAIN_TICKS) {
        Vec3 on_lane = lane_pose(lane_at(thought, 0), itinerary->along_m).position;
        lost =
            level_distance_m(on_lane, center) > OFF_THE_LANE_M + 0.2f * thought->seat.speed_mps ||
            fabsf(on_lane.z - center.z) > 3.5f;
    }
    if (lost)
        find_road(thought);
}

static float appeal_of(const Thought *thought, const Lane *exit) {
    const Lane *road = exit->junction == NO_JUNCTION || exit->exit_count == 0
                           ? exit
                           : &thought->town->lanes[exit->exits[0]];
    float appeal = (road->traffic + 1e-4f) * (exit->turn == TURN_STRAIGHT ? 2
                                              : exit->turn == TURN_BACK   ? 0.01f
                                                                          : 1);
    float now_m = city_distance_to_players_m(thought->city, exit->points[0]);
    Vec3 onward = lane_pose(road, 40).position;
    return now_m > WANDERED_M && city_distance_to_players_m(thought->city, onward) < now_m
               ? 2 * appeal
               : appeal;
}

static int draw_exit(Thought *thought, const Lane *lane, int avoided) {
    int drawn = lane->exits[0];
    float total = 0;
    for (int i = 0; i < lane->exit_count && lane->exit_count > 1; i++) {
        float appeal = lane->exits[i] == avoided
                           ? 0
                           : appeal_of(thought, &thought->town->lanes[lane->exits[i]]);
        total += appeal;
        if (random_unit(&thought->mind->whim) * total < appeal)
            drawn = lane->exits[i];
    }
    return drawn;
}

static void guess_onward(Thought *thought) {
    Itinerary *itinerary = &thought->mind->itinerary;
    while (itinerary->count < LANES_KEPT_IN_HAND) {
        const Lane *last = lane_at(thought, itinerary->count - 1);
        if (last->exit_count == 0)
            return;
        itinerary->lanes[itinerary->count++] = draw_exit(thought, last, NO_LANE);
    }
}

static bool is_beside(const Lane *lane, int other) {
    return lane->beside[0] == other || lane->beside[1] == other;
}

/* Up to the first change of lane: the rest is found once that is made. */
static void take_route(Thought *thought, Indices steps) {
    Itinerary *itinerary = &thought->mind->itinerary;
    const Lane *lanes = thought->town->lanes;
    int step = 1;
    for (; step < steps.count && itinerary->routed < LANES_AHEAD; step++) {
        if (is_beside(&lanes[steps.items[step - 1]], steps.items[step])) {
            itinerary->change_to = steps.items[step];
            break;
        }
        itinerary->lanes[itinerary->routed++] = steps.items[step];
    }
    while (itinerary->change_to != NO_LANE && step < steps.count &&
           is_beside(&lanes[steps.items[step - 1]], steps.items[step]))
        step++;
    itinerary->arrives = step == steps.count;
    itinerary->count = itinerary->routed;
}

static bool is_better_to_turn(Thought *thought, float by_s) {
    const Itinerary *itinerary = &thought->mind->itinerary;
    const Lane *lane = lane_at(thought, 0);
    if (lane->oncoming == NO_LANE || thought->city->sim.tick < itinerary->turns_from_tick)
        return false;
    LanePlace back = {lane->oncoming,
                      maxf(thought->town->lanes[lane->oncoming].length_m - itinerary->along_m, 0)};
    LanePlace here = {itinerary->lanes[0], itinerary->along_m};
    float onward_s = router_drive(thought->router, here, itinerary->goal, thought->style.bold).cost;
    Way turned = router_drive(thought->router, back, itinerary->goal, thought->style.bold);
    return turned.steps.count > 0 && turned.cost + by_s < onward_s;
}

/* Once for each goal, and not in a junction, where there is no lane to turn into. */
static void refuse_long_way_round(Thought *thought) {
    Itinerary *itinerary = &thought->mind->itinerary;
    if (!itinerary->has_goal || itinerary->way_judged || thought->style.bold ||
        lane_at(thought, 0)->junction != NO_JUNCTION)
        return;
    itinerary->way_judged = true;
    if (is_better_to_turn(thought, LONG_WAY_ROUND_S))
        itinerary_turn_round(thought);
}

static void route_onward(Thought *thought) {
    Itinerary *itinerary = &thought->mind->itinerary;
    if (!itinerary->has_goal || itinerary->arrives || itinerary->change_to != NO_LANE ||
        itinerary->routed >= LANES_KEPT_IN_HAND)
        return;
    bool is_free_to_turn =
        thought->style.bold || (!thought->mind->outcome.progress_m && thought_is_standing(thought));
    if (itinerary->routed == 1 && is_free_to_turn && is_better_to_turn(thought, TURNING_ROUND_S))
        itinerary_turn_round(thought);
    LanePlace from = {itinerary->lanes[itinerary->routed - 1],
                      itinerary->routed == 1 ? itinerary->along_m : 0};
    Way way = router_drive(thought->router, from, itinerary->goal, thought->style.bold);
    if (way.steps.count == 0)
        mind_end(thought->mind, ERRAND_FAILED, "no road leads there");
    else
        take_route(thought, way.steps);
}

void itinerary_aim(Thought *thought, LanePlace goal) {
    Itinerary *itinerary = &thought->mind->itinerary;
    itinerary->goal = goal;
    itinerary->has_goal = true;
    itinerary->arrives = itinerary->way_judged = false;
    itinerary->change_to = NO_LANE;
    /* It is too late to take another turning at a junction that it has claimed. */
    bool committed = itinerary->count > 1 && thought->mind->intent.claimed &&
                     thought->mind->intent.wanted == itinerary->lanes[1] &&
                     thought->mind->intent.arrives_s < 1.5f;
    itinerary->routed = committed ? 2 : 1;
}

void itinerary_detour(Thought *thought, int junction_index) {
    Itinerary *itinerary = &thought->mind->itinerary;
    itinerary->lanes[junction_index] =
        draw_exit(thought, lane_at(thought, junction_index - 1), itinerary->lanes[junction_index]);
    itinerary->count = itinerary->routed = junction_index + 1;
    itinerary->arrives = false;
    itinerary->change_to = NO_LANE;
}

void itinerary_turn_round(Thought *thought) {
    Itinerary *itinerary = &thought->mind->itinerary;
    if (itinerary->count == 0 || lane_at(thought, 0)->oncoming == NO_LANE)
        return;
    move_over_to(thought, lane_at(thought, 0)->oncoming);
    itinerary->turns_from_tick = thought->city->sim.tick + BETWEEN_TURNS_TICKS;
    thought->mind->held_s = 0;
}

static float lanes_beside_m(const Town *town, const Lane **lane, int side) {
    float width_m = 0;
    for (; (*lane)->beside[side] != NO_LANE; *lane = &town->lanes[(*lane)->beside[side]])
        width_m += (*lane)->width_m;
    return width_m;
}

static Leeway leeway_on(const Thought *thought, const Lane *lane) {
    const float DESPERATE_S = 5, ON_THE_PAVEMENT_M = 2.2f;
    float limit_mps = lane->limit_mps * thought->style.limit_share;
    bool desperate = thought->mind->held_s > DESPERATE_S || thought->mind->strays_s > 0;
    if (lane->junction != NO_JUNCTION)
        return (Leeway){limit_mps, desperate ? 6 : 4, desperate ? 4 : 1.5f};
    const RoadClass *road = thought->town->roads[lane->road].road_class;
    const Lane *leftmost = lane, *rightmost = lane;
    float spare_m = maxf(lane->width_m / 2 - thought->self.half_width_m - 0.2f, 0) +
                    road->shoulder_m + (desperate ? minf(road->pavement_m, ON_THE_PAVEMENT_M) : 0);
    Leeway leeway = {limit_mps, lanes_beside_m(thought->town, &leftmost, LEFT),
                     lanes_beside_m(thought->town, &rightmost, RIGHT) + spare_m};
    if (leftmost->oncoming != NO_LANE)
        leeway.left_m += lane->width_m + road->median_m + (desperate ? spare_m : 0);
    else if (road->one_way)
        leeway.left_m += spare_m;
    return leeway;
}

static void lay_trail(Thought *thought) {
    const Itinerary *itinerary = &thought->mind->itinerary;
    const Lane *first = lane_at(thought, 0);
    thought_start_trail(thought, lane_pose(first, itinerary->along_m), leeway_on(thought, first));
    for (int i = 0; i < itinerary->count; i++) {
        const Lane *lane = lane_at(thought, i);
        Leeway leeway = leeway_on(thought, lane);
        for (int point = i ? 1 : (int)(itinerary->along_m / lane->step_m) + 1;
             point < lane->point_count; point++)
            if (!trail_lead_to(&thought->trail, lane->points[point], leeway))
                return;
    }
}

static float distance_to_goal_m(const Thought *thought) {
    const Itinerary *itinerary = &thought->mind->itinerary;
    if (!itinerary->arrives)
        return INFINITY;
    float distance_m = itinerary->goal.along_m - itinerary->along_m;
    for (int i = 0; i < itinerary->routed - 1; i++)
        distance_m += lane_at(thought, i)->length_m;
    return distance_m;
}

float itinerary_follow(Thought *thought) {
    keep_up(thought);
    int lane = lane_to_change_to(thought);
    if (lane != NO_LANE)
        move_over_to(thought, lane);
    refuse_long_way_round(thought);
    route_onward(thought);
    if (!mind_is_busy(thought->mind))
        return INFINITY;
    guess_onward(thought);
    lay_trail(thought);
    thought->on_lanes = off_road_join_trail(thought);
    return distance_to_goal_m(thought);
}
