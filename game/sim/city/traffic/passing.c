/* Those in the way: following them, stopping for them and going round them. */
#include "game/sim/city/traffic/thought.h"

#define SIDE_ROOM_M 0.35f
#define SIDE_ROOM_FOR_PEOPLE_M 0.9f
#define QUEUE_GAP_M 2.0f
/* Far enough back to steer round it. */
#define OBSTACLE_GAP_M 5.5f
#define OFFSET_STEP_M 0.4f

static bool is_obstacle(const Thought *thought, const Sighting *seen, Vec3 ahead) {
    const float STOPPED_S = 2, NO_EXCUSE_S = 32;
    if (seen->still_s < (thought->style.bold ? 0.1f : STOPPED_S))
        return false;
    if (seen->kind != SEEN_TRAFFIC || thought->style.bold)
        return true;
    return vec3_dot(seen->nose, ahead) < -0.3f || seen->intent.queue_place >= LONGEST_QUEUE ||
           seen->still_s > NO_EXCUSE_S;
}

/* Widens the block over where it will be while the driver goes by. Traffic gives way by rule. */
static void foresee(const Thought *thought, Block *block, float sideways_mps) {
    const float FORESIGHT_S = 3;
    const Sighting *seen = block->seen;
    bool by_rule = seen->kind == SEEN_TRAFFIC && !thought->style.bold;
    float closing_mps = maxf(thought->seat.speed_mps - block->speed_mps, 2);
    float meets_s = block->gap_m / closing_mps;
    if (by_rule || meets_s < 0 || meets_s > FORESIGHT_S + (seen->kind == SEEN_PERSON) ||
        fabsf(sideways_mps) < (seen->kind == SEEN_PERSON ? 0.3f : 2))
        return;
    float early_m = sideways_mps * (seen->kind == SEEN_PERSON ? 0 : maxf(meets_s - 0.6f, 0));
    float late_m = sideways_mps * (meets_s + 0.6f);
    block->left_m += maxf(early_m, late_m);
    block->right_m += minf(early_m, late_m);
}

void passing_find_blocks(Thought *thought) {
    const float BEHIND_M = 25, WIDE_M = 14;
    const Trail *trail = &thought->trail;
    const Sighting *self = &thought->self;
    float reach_m = (float)trail->count * trail->step_m;
    TrailPlace here = trail_locate(trail, self->center);
    thought->left_m = here.left_m;
    thought->block_count = 0;
    thought->leader = NULL;
    Neighbours near;
    sightings_near(city_sightings(thought->city), self->center, maxf(reach_m, BEHIND_M), &near);
    for (int i = 0; i < near.count; i++) {
        const Sighting *seen = near.items[i];
        if (entity_equal(seen->entity, self->entity) ||
            entity_equal(seen->entity, thought->ignored))
            continue;
        TrailPlace place = trail_locate(trail, seen->center);
        Vec3 left = level_left(place.ahead);
        float sideways_mps = vec3_dot(seen->velocity_mps, left);
        if (place.along_m < -BEHIND_M || fabsf(place.above_m) > 3.2f ||
            fabsf(place.left_m) > WIDE_M + 3 * fabsf(sideways_mps))
            continue;
        float half_length_m = sighting_reach_m(seen, place.ahead),
              half_width_m = sighting_reach_m(seen, left);
        Block *block = &thought->blocks[thought->block_count++];
        *block = (Block){seen,
                         place.along_m - half_length_m - self->half_length_m,
                         2 * half_length_m,
                         place.left_m - half_width_m,
                         place.left_m + half_width_m,
                         vec3_dot(seen->velocity_mps, place.ahead),
                         is_obstacle(thought, seen, place.ahead)};
        foresee(thought, block, sideways_mps);
    }
}

static float side_room_m(const Thought *thought, const Block *block) {
    if (block->seen->kind == SEEN_PERSON)
        return SIDE_ROOM_FOR_PEOPLE_M;
    return SIDE_ROOM_M +
           (thought->style.bold ? 0.01f * fabsf(thought->seat.speed_mps - block->speed_mps) : 0);
}

static bool overlaps(const Thought *thought, const Block *block, float one_m, float other_m,
                     float room_m) {
    float reach_m = thought->self.half_width_m + room_m;
    return minf(one_m, other_m) - reach_m < block->left_m &&
           maxf(one_m, other_m) + reach_m > block->right_m;
}

bool block_is_on_line(const Thought *thought, const Block *block, float left_m) {
    return overlaps(thought, block, left_m, left_m, side_room_m(thought, block));
}

/* Metres across for each metre along. */
static float swerve_slope(const Thought *thought) {
    return minf((thought->style.bold ? 3.2f : 1.8f) / maxf(thought->seat.speed_mps, 1), 0.5f);
}

static bool is_ahead(const Thought *thought, const Block *block) {
    return block->gap_m > -minf(thought->self.half_length_m, block->length_m / 2);
}

/* Whether the car's nose would meet it on the way to that offset. */
static bool is_in_the_way(const Thought *thought, const Block *block, float offset_m) {
    if (!is_ahead(thought, block))
        return false;
    Vec3 left = level_left(thought->trail.points[0].ahead);
    float nose_m = thought->left_m + vec3_dot(thought->self.nose, left) *
                                         thought->self.half_length_m *
                                         (fabsf(offset_m - thought->left_m) > 0.5f);
    float slope = swerve_slope(thought), gap_m = maxf(block->gap_m, 0);
    float first_m = approachf(nose_m, offset_m, slope * gap_m);
    float last_m = approachf(nose_m, offset_m, slope * (gap_m + block->length_m));
    /* Close by, only a touch counts, or a car that was passing tightly would stop halfway. */
    float room_m = side_room_m(thought, block) * rampf(-1, 4, block->gap_m) - 0.1f;
    return overlaps(thought, block, first_m, last_m, room_m);
}

/* How far the car would get at that offset before it had to slow down. */
static float free_run_m(const Thought *thought, float offset_m, float most_m) {
    float speed_mps = maxf(thought->seat.speed_mps + (thought->style.bold ? 4 : 0), 5);
    float run_m = most_m;
    for (const Block *block = thought->blocks; block < thought->blocks + thought->block_count;
         block++) {
        float closing_mps = speed_mps - block->speed_mps;
        bool met = is_ahead(thought, block) && block_is_on_line(thought, block, offset_m);
        if (closing_mps > 0 &&
            (met || (block->speed_mps < -1 && is_in_the_way(thought, block, offset_m))))
            run_m = minf(run_m, maxf(block->gap_m, 0) * speed_mps / closing_mps -
                                    (block->speed_mps < -1 ? 0.5f * speed_mps : 0));
    }
    return run_m;
}

/* The offsets that it can reach without leaving the road or sweeping into someone beside it,
 * and keep for `least_m`. */
static Range open_offsets(const Thought *thought, float least_m) {
    const Sighting *self = &thought->self;
    float speed_mps = thought->seat.speed_mps;
    Leeway leeway = trail_leeway(&thought->trail, maxf(8 + 1.5f * speed_mps, least_m));
    Range open = {-leeway.right_m, leeway.left_m};
    for (const Block *block = thought->blocks; block < thought->blocks + thought->block_count;
         block++) {
        float behind_m = -block->gap_m - block->length_m - 2 * self->half_length_m;
        float aside_m = (block->left_m + block->right_m) / 2 - thought->left_m;
        if (block->gap_m > 1 + 0.4f * maxf(speed_mps - block->speed_mps, 0) ||
            fabsf(aside_m) < 1.4f || behind_m > 0.3f + 2 * maxf(block->speed_mps - speed_mps, 0))
            continue;
        float reach_m = self->half_width_m + side_room_m(thought, block);
        if (aside_m > 0)
            open.max = minf(open.max, maxf(block->right_m - reach_m, thought->left_m - 0.4f));
        else
            open.min = maxf(open.min, minf(block->left_m + reach_m, thought->left_m + 0.4f));
    }
    if (open.min > open.max)
        open.min = open.max = (open.min + open.max) / 2;
    return open;
}

/* The first obstacle in the driver's own line, unless it only stands in a queue. */
static const Block *obstacle_to_pass(const Thought *thought) {
    const Block *first = NULL, *end = thought->blocks + thought->block_count;
    for (const Block *block = thought->blocks; block < end; block++)
        if (is_ahead(thought, block) && block_is_on_line(thought, block, thought->preferred_m) &&
            (!first || block->gap_m < first->gap_m))
            first = block;
    if (!first || !first->obstacle || first->gap_m > 12 + 2.5f * thought->seat.speed_mps)
        return NULL;
    float past_m = first->gap_m + first->length_m;
    bool blocks_line = first->seen->kind == SEEN_STRANGER && thought->mind->held_s < 8 &&
                       fabsf(thought->left_m - thought->preferred_m) < 1;
    if (blocks_line && thought->waits_turn && thought->stop_m < past_m + 8)
        return NULL;
    for (const Block *block = thought->blocks; blocks_line && block < end; block++)
        if (!block->obstacle && block->seen->still_s > 0 && block->gap_m > first->gap_m &&
            block->gap_m < past_m + 8 && block_is_on_line(thought, block, thought->preferred_m))
            return NULL;
    return first;
}

static float best_offset_m(const Thought *thought, Range open, float most_m, float *run_m) {
    const float STRAYING_COST = 1.2f, DITHERING_COST = 0.9f;
    float own_m = clampf(thought->preferred_m, open.min, open.max);
    float best_m = own_m, best = -INFINITY;
    for (int step = (int)floorf((open.min - own_m) / OFFSET_STEP_M);
         step <= (int)ceilf((open.max - own_m) / OFFSET_STEP_M); step++) {
        float offset_m = clampf(own_m + (float)step * OFFSET_STEP_M, open.min, open.max);
        float free_m = free_run_m(thought, offset_m, most_m);
        float worth = free_m - STRAYING_COST * fabsf(offset_m - thought->preferred_m) -
                      DITHERING_COST * fabsf(offset_m - thought->mind->offset_m);
        if (worth > best) {
            best = worth;
            best_m = offset_m;
            *run_m = free_m;
        }
    }
    return best_m;
}

void passing_choose_offset(Thought *thought) {
    Mind *mind = thought->mind;
    float offset_m = thought->preferred_m + (mind->shunt.dodge_s > 0 ? mind->shunt.dodge_m : 0),
          run_m = 0;
    const Block *obstacle = thought->style.bold ? NULL : obstacle_to_pass(thought);
    float needed_m =
        obstacle ? obstacle->gap_m + obstacle->length_m + 2 * thought->self.half_length_m : 0;
    Range open = open_offsets(thought, needed_m);
    if (mind->shunt.dodge_s > 0) {
        mind->offset_m = offset_m;
        return;
    }
    if (thought->style.bold) {
        float most_m = minf(20 + 2.4f * thought->seat.speed_mps, maxf(thought->stop_m, 0) + 1);
        offset_m = best_offset_m(thought, open, most_m, &run_m);
    } else if (obstacle && obstacle->gap_m < thought->stop_m) {
        float round_m = best_offset_m(thought, open, needed_m + 12, &run_m);
        bool begun = fabsf(thought->left_m - thought->preferred_m) > 1.2f;
        offset_m = run_m > minf(needed_m + 3, thought->stop_m) || begun ? round_m : offset_m;
        thought->top_mps =
            minf(thought->top_mps,
                 fabsf(round_m - thought->left_m) > 1 ? 3.5f + 0.25f * obstacle->gap_m : 9);
    }
    mind->offset_m = clampf(offset_m, open.min, open.max);
}

float passing_speed_mps(Thought *thought) {
    const Style *style = &thought->style;
    float least_mps = INFINITY;
    for (const Block *block = thought->blocks; block < thought->blocks + thought->block_count;
         block++) {
        if (!is_in_the_way(thought, block, thought->mind->offset_m))
            continue;
        bool may_stay = block->seen->kind == SEEN_STRANGER || block->obstacle;
        float room_m =
            block->gap_m -
            (may_stay && block->speed_mps < 2 && !style->bold ? OBSTACLE_GAP_M : QUEUE_GAP_M);
        /* With one that comes the other way, each has only a share of the room to stop in. */
        if (block->speed_mps < -1 && room_m > 0)
            room_m *= (thought->seat.speed_mps + 3) /
                      (maxf(thought->seat.speed_mps, 0) + 3 - block->speed_mps);
        float speed_mps =
            safe_speed_mps(room_m, maxf(block->speed_mps, 0), style->brake_mps2, style->headway_s);
        if (speed_mps < least_mps) {
            least_mps = speed_mps;
            thought->leader = block;
        }
    }
    return least_mps;
}

Vec3 passing_aim(const Thought *thought) {
    float speed_mps = maxf(thought->seat.speed_mps, 0);
    float ahead_m = 3.4f + 0.36f * speed_mps;
    float left_m =
        approachf(thought->left_m, thought->mind->offset_m, 1.7f * swerve_slope(thought) * ahead_m);
    return trail_point_at(&thought->trail, ahead_m, left_m);
}
