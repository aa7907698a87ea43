/* Chasing: by road while the quarry is far or hidden, and straight at it once it is in view. */
#include "game/sim/city/traffic/thought.h"
#include "game/sim/components/transform.h"

enum { NEW_ROUTE_TICKS = 3 * TICKS_PER_SECOND / 2 };

#define IN_VIEW_M 45.0f
#define SHORT_OF_PEOPLE_M 4.0f

static bool sight(const World *world, Entity target, Sighting *quarry) {
    const Transform *transform = world_state(world, target, TRANSFORM);
    if (!transform)
        return false;
    Vec3 moved = vec3_sub(transform->pose.position, transform->previous.position);
    *quarry =
        world_state(world, target, VEHICLE)
            ? sighting_of_car(world, target)
            : (Sighting){target, SEEN_PERSON, vec3_step(transform->pose.position, VEC3_UP, 0.6f),
                         pose_heading(transform->pose), vec3_scale(moved, TICKS_PER_SECOND)};
    return true;
}

static Vec3 slot_by(const Thought *thought, const Sighting *quarry) {
    const Sighting *self = &thought->self;
    Vec3 from_quarry = vec3_sub(self->center, quarry->center), left = level_left(quarry->nose);
    if (quarry->kind == SEEN_PERSON)
        return vec3_step(quarry->center, level_unit(from_quarry),
                         self->half_length_m + SHORT_OF_PEOPLE_M);
    float length_m = quarry->half_length_m + self->half_length_m + 2.2f;
    float width_m = quarry->half_width_m + self->half_width_m + 1.2f;
    float ahead_m = vec3_dot(from_quarry, quarry->nose);
    ChaseSlot slot = thought->mind->errand.slot;
    float wanted_m = slot == SLOT_AHEAD ? length_m : slot == SLOT_BEHIND ? -length_m : 0;
    float aside_m = slot == SLOT_LEFT ? width_m : slot == SLOT_RIGHT ? -width_m : 0;
    /* To the far end it goes round the side, and well past before it cuts in. */
    if (wanted_m != 0 && ahead_m * signf(wanted_m) < length_m - 3) {
        aside_m = signf(vec3_dot(from_quarry, left) + 0.5f) * width_m;
        wanted_m += 3 * signf(wanted_m);
    }
    return vec3_step(vec3_step(quarry->center, quarry->nose, wanted_m), left, aside_m);
}

static void close_in(Thought *thought, const Sighting *quarry) {
    const float CLOSE_ENOUGH_M = 2.5f, RAMS_FASTER_BY_MPS = 6, PARKED_MPS = 1.5f;
    const Sighting *self = &thought->self;
    Vec3 slot = slot_by(thought, quarry), to_slot = vec3_sub(slot, self->center);
    float quarry_mps = vec3_length(quarry->velocity_mps),
          distance_m = level_distance_m(slot, self->center);
    bool rams = thought->mind->errand.slot == SLOT_RAM && quarry->kind != SEEN_PERSON;
    thought->ignored = rams ? quarry->entity : (Entity){0};
    bool passed = vec3_dot(to_slot, self->nose) < 0.7f * distance_m;
    bool near = level_distance_m(quarry->center, self->center) < 11;
    if (!rams && quarry_mps < PARKED_MPS &&
        (distance_m < CLOSE_ENOUGH_M || (near && (passed || thought->mind->held_s > 0.2f)))) {
        thought->top_mps = 0;
        thought->rests = true;
        return;
    }
    Vec3 course = quarry_mps > PARKED_MPS ? level_unit(quarry->velocity_mps) : level_unit(to_slot);
    float behind_m = vec3_dot(course, self->nose) > 0.5f ? vec3_dot(to_slot, course) : distance_m;
    /* It aims at where the slot will be, and always at somewhere ahead of itself. */
    float lead_m =
        quarry_mps > PARKED_MPS ? quarry_mps * (rams ? 0.3f : 0.7f) + maxf(4 - behind_m, 0) : 0;
    off_road_head_for(thought, vec3_step(slot, course, lead_m), NO_LIMIT_MPS);
    float closing_mps = signf(behind_m) *
                        safe_speed_mps(fabsf(behind_m), 0, 0.7f * thought->style.brake_mps2, 0.5f);
    float along_mps = maxf(vec3_dot(quarry->velocity_mps, self->nose), 0);
    thought->top_mps =
        minf(thought->top_mps, maxf(along_mps + closing_mps + (rams ? RAMS_FASTER_BY_MPS : 0), 0));
    thought->rests = near;
}

static bool is_in_view(const Thought *thought, const Sighting *quarry) {
    Vec3 center = thought->self.center;
    float distance_m = level_distance_m(quarry->center, center);
    float view_m = thought->mind->leg == LEG_ROAD ? 0.7f * IN_VIEW_M : IN_VIEW_M;
    return distance_m < view_m && fabsf(quarry->center.z - center.z) < 2 + 0.15f * distance_m &&
           off_road_clear_m(thought, center, level_unit(vec3_sub(quarry->center, center)),
                            distance_m) >= distance_m;
}

/* The place itself, where there is no lane the other way. */
static LanePlace across_the_road(const Town *town, LanePlace place) {
    int oncoming = town->lanes[place.lane].oncoming;
    if (oncoming == NO_LANE)
        return place;
    return (LanePlace){oncoming, maxf(town->lanes[oncoming].length_m - place.along_m, 0)};
}

/* Whether it drives on or turns round. */
static float seconds_to(const Thought *thought, LanePlace goal) {
    LanePlace here = town_nearest_lane(thought->town, thought->self.center, thought->self.nose);
    float onward_s = router_drive(thought->router, here, goal, true).cost;
    return minf(
        onward_s,
        router_drive(thought->router, across_the_road(thought->town, here), goal, true).cost);
}

/* Either side of the road will do for one that stands, and its own may be a long way round. */
static LanePlace handier_side(const Thought *thought, LanePlace goal) {
    const float WORTH_CHANGING_S = 40;
    LanePlace across = across_the_road(thought->town, goal);
    float own_s = seconds_to(thought, goal);
    return own_s > WORTH_CHANGING_S && seconds_to(thought, across) + WORTH_CHANGING_S < own_s
               ? across
               : goal;
}

void chase_think(Thought *thought) {
    const float LEAVES_ROAD_M = 10, ACROSS_COUNTRY_MPS = 14, OFF_THE_ROAD_M = 8;
    Mind *mind = thought->mind;
    Sighting quarry;
    if (!sight(thought->city->sim.world, mind->errand.target, &quarry)) {
        mind_end(mind, ERRAND_FAILED, "what it chased is gone");
        return;
    }
    if (is_in_view(thought, &quarry)) {
        mind->leg = LEG_CLOSING_IN;
        mind->itinerary.count = 0;
        mind->itinerary.has_goal = false;
        close_in(thought, &quarry);
        return;
    }
    Itinerary *itinerary = &mind->itinerary;
    if (!itinerary->has_goal || thought->city->sim.tick - mind->step >= NEW_ROUTE_TICKS) {
        mind->step = thought->city->sim.tick;
        Vec3 soon = vec3_step(quarry.center, quarry.velocity_mps, 0.8f);
        bool moves = vec3_length(quarry.velocity_mps) > 3;
        LanePlace goal = town_nearest_lane(thought->town, soon, moves ? quarry.nose : (Vec3){0});
        itinerary_aim(thought, moves ? goal : handier_side(thought, goal));
    }
    Vec3 kerb =
        lane_pose(&thought->town->lanes[itinerary->goal.lane], itinerary->goal.along_m).position;
    float off_road_m =
        level_distance_m(kerb, quarry.center) - 0.8f * vec3_length(quarry.velocity_mps);
    bool across = off_road_m > OFF_THE_ROAD_M &&
                  level_distance_m(quarry.center, thought->self.center) <
                      off_road_m + 2 * LEAVES_ROAD_M + (mind->leg == LEG_ROAD ? 0 : 30);
    mind->leg = across ? LEG_OFF_ROAD : LEG_ROAD;
    if (across) {
        itinerary->count = 0;
        off_road_head_for(thought, quarry.center, ACROSS_COUNTRY_MPS);
        return;
    }
    float left_m = itinerary_follow(thought);
    if (left_m < INFINITY)
        thought->top_mps = minf(
            thought->top_mps, safe_speed_mps(maxf(left_m, 0), vec3_length(quarry.velocity_mps) + 8,
                                             thought->style.brake_mps2, 0.3f));
}
