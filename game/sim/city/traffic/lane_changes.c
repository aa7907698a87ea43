/* When a driver moves into the lane beside. */
#include "game/sim/city/traffic/thought.h"

enum { BETWEEN_CHANGES_TICKS = 5 * TICKS_PER_SECOND, BETWEEN_NEEDED_TICKS = TICKS_PER_SECOND };

#define LOOKS_M 70.0f
#define KEEPS_LANE_BEFORE_JUNCTION_M 35.0f

/* One lane, as seen from abreast of the car. */
typedef struct {
    bool has_gap;
    float speed_mps; /* that its traffic would allow */
} Prospect;

static Prospect prospect_of(const Thought *thought, const Neighbours *near, const Lane *lane) {
    const Sighting *self = &thought->self;
    float own_mps = thought->seat.speed_mps, caution = thought->style.headway_s;
    float here_m = lane_follow(lane, thought->mind->itinerary.along_m, self->center);
    Prospect prospect = {true, lane->limit_mps * thought->style.limit_share};
    for (int i = 0; i < near->count; i++) {
        const Sighting *seen = near->items[i];
        if (entity_equal(seen->entity, self->entity))
            continue;
        float ahead_m = vec3_dot(vec3_sub(seen->center, self->center), self->nose);
        Pose abreast = lane_pose(lane, here_m + ahead_m);
        Vec3 heading = pose_heading(abreast), away = vec3_sub(seen->center, abreast.position);
        if (fabsf(vec3_dot(away, level_left(heading))) > 0.7f * lane->width_m || fabsf(away.z) > 4)
            continue;
        float its_mps = vec3_dot(seen->velocity_mps, heading);
        float gap_m = fabsf(ahead_m) - seen->half_length_m - self->half_length_m;
        float follower_mps = ahead_m > 0 ? own_mps : its_mps;
        float closing_mps = maxf(signf(ahead_m) * (own_mps - its_mps), 0);
        prospect.has_gap &= gap_m > 2 + caution * (0.6f * follower_mps + 2.5f * closing_mps);
        if (ahead_m > 0)
            prospect.speed_mps = minf(prospect.speed_mps, maxf(its_mps, 0) + gap_m / 8);
    }
    return prospect;
}

static int lane_for_speed(const Thought *thought, const Neighbours *near, const Lane *lane) {
    const float WORTH_IT_MPS = 2;
    float own_mps = prospect_of(thought, near, lane).speed_mps;
    for (int side = LEFT; side <= RIGHT; side++) {
        if (lane->beside[side] == NO_LANE)
            continue;
        Prospect other = prospect_of(thought, near, &thought->town->lanes[lane->beside[side]]);
        bool keeps_right = side == RIGHT && thought->mind->temper < 0.6f;
        if (other.has_gap && other.speed_mps >= own_mps + (keeps_right ? 0 : WORTH_IT_MPS))
            return lane->beside[side];
    }
    return NO_LANE;
}

int lane_to_change_to(Thought *thought) {
    const Mind *mind = thought->mind;
    const Itinerary *itinerary = &mind->itinerary;
    const Lane *lane = &thought->town->lanes[itinerary->lanes[0]];
    int since = thought->city->sim.tick - itinerary->changed_tick;
    float left_m = lane->length_m - itinerary->along_m;
    bool needed = itinerary->change_to != NO_LANE && itinerary->routed == 1;
    bool free_to = (lane->beside[LEFT] != NO_LANE || lane->beside[RIGHT] != NO_LANE) &&
                   since > BETWEEN_CHANGES_TICKS && !thought->style.bold &&
                   thought->seat.speed_mps > 4 &&
                   left_m > KEEPS_LANE_BEFORE_JUNCTION_M * (itinerary->has_goal ? 5 : 1) +
                                thought->seat.speed_mps;
    if (needed ? since < BETWEEN_NEEDED_TICKS || left_m < 6 : !free_to)
        return NO_LANE;
    Neighbours near;
    sightings_near(city_sightings(thought->city), thought->self.center, LOOKS_M, &near);
    if (!needed)
        return lane_for_speed(thought, &near, lane);
    if (thought->style.bold ||
        prospect_of(thought, &near, &thought->town->lanes[itinerary->change_to]).has_gap)
        return itinerary->change_to;
    /* Dropping back opens a gap. */
    thought->top_mps = minf(thought->top_mps, maxf(left_m / 6, 4));
    return NO_LANE;
}
