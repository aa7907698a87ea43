/* Lights and giving way. A driver claims a lane across the junction before entering it, and only
 * when no conflicting lane is in use and there is room to get out on the far side. */
#include "game/sim/city/traffic/thought.h"

#define SHORT_OF_THE_LINE_M 0.6f
#define HARD_BRAKE_MPS2 5.5f
#define GETAWAY_MPS2 2.5f
/* Who has waited this long goes before those with the right of way, so that nobody waits for ever.
 */
#define OVERDUE_S 4.0f
#define DETOUR_AFTER_S 2.5f

typedef struct {
    int index; /* in the itinerary */
    const Lane *lane;
    float line_m; /* from the bumper */
} Approach;

static bool conflicts_with(const Lane *lane, int other) {
    for (int i = 0; other != NO_LANE && i < lane->conflicts.count; i++)
        if (lane->conflicts.items[i] == other)
            return true;
    return false;
}

static float seconds_to_cover(float distance_m, float speed_mps, float top_mps) {
    float start_mps = maxf(speed_mps, 0), ahead_m = maxf(distance_m, 0);
    float end_mps =
        minf(sqrtf(start_mps * start_mps + 2 * GETAWAY_MPS2 * ahead_m), maxf(top_mps, start_mps));
    return 2 * ahead_m / maxf(start_mps + end_mps, 0.1f);
}

static bool goes_before(const Thought *thought, const Sighting *other, const Lane *lane) {
    const Intent *theirs = &other->intent, *ours = &thought->mind->intent;
    int their_priority = thought->town->lanes[theirs->wanted].priority;
    if (maxf(theirs->waited_s, ours->waited_s) < OVERDUE_S && their_priority != lane->priority)
        return their_priority > lane->priority;
    /* What others show is a thought old, so near ties go by something that does not change. */
    if (fabsf(theirs->waited_s - ours->waited_s) > 4 * THINK_S)
        return theirs->waited_s > ours->waited_s;
    return other->serial < thought->self.serial;
}

/* For one whose plans cannot be told: whether going straight on would take it over the lane. */
static bool is_heading_across(const Thought *thought, const Sighting *other, const Lane *lane) {
    const float WITHIN_M = 2.6f;
    float speed_mps = vec3_length(other->velocity_mps);
    Vec3 heading = level_unit(other->velocity_mps);
    if (speed_mps < 2.5f || vec3_dot(heading, thought->self.nose) > 0.7f)
        return false;
    float reach_m = speed_mps * minf(thought->mind->intent.leaves_s, 4);
    for (int i = 0; i < lane->point_count; i++) {
        Vec3 away = vec3_sub(lane->points[i], other->center);
        float ahead_m = vec3_dot(away, heading);
        if (ahead_m > 0 && ahead_m < reach_m &&
            fabsf(vec3_dot(away, level_left(heading))) < WITHIN_M && fabsf(away.z) < 3)
            return true;
    }
    return false;
}

static bool must_wait_for(const Thought *thought, const Sighting *other, const Lane *lane) {
    const float SPARE_S = 1.2f, BROKEN_DOWN_S = 4;
    const Intent *theirs = &other->intent, *ours = &thought->mind->intent;
    if (other->kind == SEEN_PERSON || entity_equal(other->entity, thought->self.entity))
        return false;
    if (other->kind == SEEN_STRANGER)
        return is_heading_across(thought, other, lane);
    if (conflicts_with(lane, theirs->crossing))
        return other->still_s < BROKEN_DOWN_S && theirs->clears_s > ours->arrives_s;
    if (!conflicts_with(lane, theirs->wanted) || theirs->arrives_s > ours->leaves_s + SPARE_S)
        return false;
    return theirs->claimed || goes_before(thought, other, lane);
}

static bool must_give_way(const Thought *thought, const Lane *lane) {
    Neighbours near;
    sightings_near(city_sightings(thought->city), lane->points[lane->point_count / 2], 128, &near);
    for (int i = 0; i < near.count; i++)
        if (must_wait_for(thought, near.items[i], lane))
            return true;
    return false;
}

/* The nearest car between this one and the line that has yet to be let through, or NULL. */
static Block *queued_behind(Thought *thought, const Approach *approach) {
    Block *nearest = NULL;
    for (Block *block = thought->blocks; block < thought->blocks + thought->block_count; block++) {
        const Sighting *seen = block->seen;
        bool goes = seen->kind == SEEN_TRAFFIC
                        ? seen->intent.claimed || seen->intent.crossing != NO_LANE
                        : block->speed_mps > 2;
        if (!goes && seen->kind != SEEN_PERSON && block->gap_m > -1 &&
            block->gap_m < (nearest ? nearest->gap_m : approach->line_m) &&
            block_is_on_line(thought, block, thought->mind->offset_m))
            nearest = block;
    }
    return nearest;
}

static bool has_room_beyond(const Thought *thought, const Approach *approach) {
    const float BETWEEN_CARS_M = 2, CRAWL_MPS = 1.5f;
    float tail_m = INFINITY, needed_m = 2 * thought->self.half_length_m + 1;
    const Block *end = thought->blocks + thought->block_count;
    for (const Block *block = thought->blocks; block < end; block++)
        if (block->gap_m > approach->line_m && block->speed_mps < CRAWL_MPS && !block->obstacle &&
            block->seen->kind == SEEN_TRAFFIC && block->seen->still_s > 0 &&
            block_is_on_line(thought, block, 0))
            tail_m = minf(tail_m, block->gap_m);
    for (const Block *block = thought->blocks; block < end; block++)
        if (block->gap_m > 0 && block->gap_m < tail_m && block->speed_mps > 0 &&
            block_is_on_line(thought, block, 0))
            needed_m += block->length_m + BETWEEN_CARS_M;
    return tail_m - approach->line_m - approach->lane->length_m > needed_m;
}

static bool is_lit_against(const Thought *thought, const Lane *lane, int ticks_on) {
    SignalLight light =
        town_light(thought->town, lane->junction, lane->phase, thought->city->sim.tick + ticks_on);
    return light == LIGHT_RED || light == LIGHT_AMBER;
}

static bool light_says_stop(const Thought *thought, const Approach *approach) {
    float speed_mps = thought->seat.speed_mps;
    bool can_stop =
        approach->line_m + SHORT_OF_THE_LINE_M > speed_mps * speed_mps / (2 * HARD_BRAKE_MPS2);
    return is_lit_against(thought, approach->lane, 0) &&
           (can_stop || !thought->mind->intent.claimed);
}

static bool is_player_at_line(const Thought *thought, const Approach *approach,
                              const Block *block) {
    const float NEAR_THE_LINE_M = 20;
    return block->seen->played && vec3_dot(block->seen->nose, thought->self.nose) > 0.7f &&
           approach->line_m - block->gap_m - block->length_m < NEAR_THE_LINE_M;
}

/* A player who faces a junction is in the queue, until they let a chance to cross go by. Even then
 * a driver stays behind while passing would only end beside them, in the wrong lane. */
static bool bears_with_player(Thought *thought, const Lane *lane, const Sighting *player) {
    const float HOOTS_AFTER_S = 3, PATIENCE_S = 5, PARKED_AFTER_S = 40;
    const int PASSING_TICKS = 4 * TICKS_PER_SECOND;
    Mind *mind = thought->mind;
    if (player->still_s > PARKED_AFTER_S)
        return false;
    if (is_lit_against(thought, lane, 0) || is_lit_against(thought, lane, PASSING_TICKS))
        return true;
    if (mind->kept_waiting_s > PATIENCE_S)
        return false;
    if (thought_is_standing(thought) && !must_give_way(thought, lane)) {
        mind->kept_waiting_s += THINK_S;
        mind->decision.hoots =
            mind->kept_waiting_s > HOOTS_AFTER_S && random_unit(&mind->whim) < 0.1f * mind->temper;
    }
    return true;
}

static void stop_at(Thought *thought, const Approach *approach) {
    thought_stop_by(thought, approach->line_m - SHORT_OF_THE_LINE_M);
}

/* Traffic with nowhere in particular to go soon takes another turning. */
static void wait_for_room(Thought *thought, const Approach *approach) {
    Mind *mind = thought->mind;
    mind->jammed_s += thought_is_standing(thought) ? THINK_S : 0;
    if (mind->jammed_s > DETOUR_AFTER_S * (mind->itinerary.has_goal ? 6 : 1)) {
        mind->jammed_s = 0;
        itinerary_detour(thought, approach->index);
    }
}

static void approach_junction(Thought *thought, const Approach *approach) {
    Intent *intent = &thought->mind->intent;
    const Style *style = &thought->style;
    const Lane *lane = approach->lane;
    int number = thought->mind->itinerary.lanes[approach->index];
    float speed_mps = maxf(thought->seat.speed_mps, 0);
    float top_mps = lane->turn == TURN_STRAIGHT ? lane->limit_mps : 7;
    intent->claimed &= intent->wanted == number;
    intent->wanted = number;
    intent->arrives_s = seconds_to_cover(approach->line_m, speed_mps, lane->limit_mps);
    intent->leaves_s =
        intent->arrives_s + seconds_to_cover(lane->length_m, minf(speed_mps, top_mps), top_mps);
    if (style->bold) {
        intent->claimed = intent->arrives_s < 3;
        return;
    }
    bool red = light_says_stop(thought, approach);
    Block *ahead = queued_behind(thought, approach);
    if (ahead && ahead->obstacle && is_player_at_line(thought, approach, ahead) &&
        bears_with_player(thought, lane, ahead->seen)) {
        ahead->obstacle = false;
        /* Or its errand would fail for the time that the player takes. */
        thought->rests |= !thought->turns_round;
    }
    if (red || (ahead && (!intent->claimed || speed_mps < 2))) {
        thought->waits_turn = red;
        intent->wanted = NO_LANE;
        intent->claimed = false;
    } else if (!intent->claimed && !has_room_beyond(thought, approach)) {
        intent->wanted = NO_LANE;
        wait_for_room(thought, approach);
    } else if (!intent->claimed && safe_speed_mps(approach->line_m - 6, 0, style->brake_mps2,
                                                  3 * style->response_s) <= speed_mps + 1) {
        intent->claimed = !must_give_way(thought, lane);
        intent->waited_s += !intent->claimed && speed_mps < 2 ? THINK_S : 0;
        if (!intent->claimed && lane->turn == TURN_LEFT && !thought->mind->itinerary.has_goal)
            wait_for_room(thought, approach);
    }
    if (!intent->claimed)
        stop_at(thought, approach);
}

void junctions_consider(Thought *thought) {
    const Itinerary *itinerary = &thought->mind->itinerary;
    const Lane *lanes = thought->town->lanes, *own = &lanes[itinerary->lanes[0]];
    Intent *intent = &thought->mind->intent;
    float left_m = own->length_m - itinerary->along_m;
    intent->crossing = own->junction == NO_JUNCTION ? NO_LANE : itinerary->lanes[0];
    intent->clears_s = left_m / maxf(thought->seat.speed_mps, 0.1f);
    if (intent->crossing != NO_LANE)
        intent->waited_s = thought->mind->jammed_s = thought->mind->kept_waiting_s = 0;

    Approach approach = {.line_m = left_m - thought->self.half_length_m};
    bool first = true;
    for (approach.index = 1;
         approach.index < itinerary->count && approach.line_m < thought->trail.length_m;
         approach.index++) {
        approach.lane = &lanes[itinerary->lanes[approach.index]];
        bool matters = approach.lane->conflicts.count > 0 || approach.lane->phase >= 0;
        if (approach.lane->junction != NO_JUNCTION && matters) {
            if (first)
                approach_junction(thought, &approach);
            else if (!thought->style.bold && approach.lane->limit_mps < 20)
                stop_at(thought, &approach);
            first = false;
        }
        approach.line_m += approach.lane->length_m;
    }
    if (first) {
        intent->wanted = NO_LANE;
        intent->claimed = false;
    }
}
