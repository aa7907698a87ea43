/* Cruising, going somewhere, lining up and pulling over. */
#include "game/sim/city/traffic/thought.h"

enum { MOST_TRIES_AT_LINING_UP = 4 };

#define LEAVES_ROAD_M 7.0f
#define YARD_MPS 5.0f
#define NEAR_ENOUGH_M 1.5f
#define TOWARDS_THE_KERB_M 0.6f
#define RUN_IN_M 13.0f

void cruise_think(Thought *thought) {
    itinerary_follow(thought);
}

static bool is_a_short_straight_drive(const Thought *thought, Vec3 target) {
    const float SHORT_M = 25;
    float distance_m = vec3_distance(target, thought->self.center);
    Vec3 direction = level_unit(vec3_sub(target, thought->self.center));
    return distance_m < SHORT_M && fabsf(target.z - thought->self.center.z) < 3 &&
           off_road_clear_m(thought, thought->self.center, direction, distance_m) >= distance_m;
}

/* Where to leave the road for a point: by the gate, if it is in a place's yard. */
static LanePlace kerb_for(const Thought *thought, Vec3 target, Vec3 heading) {
    const float YARD_M = 30, AT_THE_ROADSIDE_M = 6;
    const Town *town = thought->town;
    if (thought->mind->errand.place)
        return thought->mind->errand.place->kerb;
    LanePlace kerb = town_nearest_lane(town, target, heading);
    float off_road_m =
        level_distance_m(lane_pose(&town->lanes[kerb.lane], kerb.along_m).position, target);
    for (int i = 0; i < town->place_count && off_road_m > AT_THE_ROADSIDE_M; i++)
        if (vec3_distance(town->places[i].stop.position, target) < YARD_M)
            kerb = town->places[i].kerb;
    return kerb;
}

/* Drives by road to the kerb. Gives the distance that is left. */
static float drive_to_kerb(Thought *thought, Vec3 target, Vec3 heading) {
    if (!thought->mind->itinerary.has_goal)
        itinerary_aim(thought, kerb_for(thought, target, heading));
    return itinerary_follow(thought);
}

static void slow_to_leave_road(Thought *thought, float left_m) {
    if (left_m < INFINITY)
        thought->top_mps =
            minf(thought->top_mps, maxf(YARD_MPS, safe_speed_mps(left_m - LEAVES_ROAD_M, YARD_MPS,
                                                                 thought->style.brake_mps2, 0.4f)));
}

static void drive_last_metres(Thought *thought, Vec3 target, float within_m) {
    const float AS_NEAR_AS_IT_GETS_M = 12;
    Mind *mind = thought->mind;
    float distance_m = level_distance_m(target, thought->self.center);
    float bearing_rad = fabsf(seat_bearing_rad(&thought->seat, target));
    off_road_head_for(thought, target, distance_m > 30 ? 2 * YARD_MPS : YARD_MPS);
    thought_stop_by(thought, distance_m);
    /* Someone else may stand on the spot. */
    if (distance_m < within_m || (distance_m < AS_NEAR_AS_IT_GETS_M && mind->held_s > 1))
        thought_finish(thought);
    else if (distance_m + within_m < 1.7f * TURNING_RADIUS_M * sinf(minf(bearing_rad, PI / 2)) &&
             mind->shunt.left_s == 0 && shunt_has_room(thought))
        shunt_begin(thought, 2);
}

void go_think(Thought *thought) {
    Mind *mind = thought->mind;
    const Errand *errand = &mind->errand;
    Vec3 target = errand->place ? errand->place->stop.position : errand->pose.position;
    bool leaves_road = errand->place || errand->radius_m > 0;
    float within_m = maxf(0.7f * errand->radius_m, NEAR_ENOUGH_M);
    if (mind->step == NO_STEP && leaves_road && is_a_short_straight_drive(thought, target))
        mind->leg = LEG_OFF_ROAD;
    mind->step = 0;
    if (mind->leg == LEG_OFF_ROAD) {
        drive_last_metres(thought, target, within_m);
        return;
    }
    float left_m = drive_to_kerb(thought, target, (Vec3){0});
    if (left_m == INFINITY && vec3_distance(target, thought->self.center) > within_m)
        return;
    LanePlace kerb = mind->itinerary.goal;
    Vec3 on_road = lane_pose(&thought->town->lanes[kerb.lane], kerb.along_m).position;
    if (leaves_road && level_distance_m(on_road, target) > within_m) {
        slow_to_leave_road(thought, left_m);
        mind->leg = left_m < LEAVES_ROAD_M ? LEG_OFF_ROAD : LEG_ROAD;
        return;
    }
    thought_stop_by(thought, left_m - 1);
    if (thought->on_lanes && left_m < 20)
        thought->preferred_m = -minf(thought->trail.points[0].leeway.right_m, TOWARDS_THE_KERB_M);
    bool blocked = left_m < 15 && mind->held_s > 1;
    if (left_m < 3 || blocked ||
        (thought->seat.speed_mps < 8 && vec3_distance(target, thought->self.center) < within_m))
        thought_finish(thought);
}

/* The car against the line that runs through the pose. */
typedef struct {
    Vec3 axis;
    float short_m, left_m, askew; /* `askew` is the sine of the angle, positive to the left */
    bool faces;
} Alignment;

static Alignment alignment_with(const Thought *thought, Pose pose) {
    Vec3 axis = pose_heading(pose), away = vec3_sub(thought->self.center, pose.position);
    return (Alignment){axis, -vec3_dot(away, axis), vec3_dot(away, level_left(axis)),
                       vec3_dot(thought->self.nose, level_left(axis)),
                       vec3_dot(thought->self.nose, axis) > 0.3f};
}

static void lay_axis(Thought *thought, Pose pose, const Alignment *at) {
    Leeway leeway = {at->short_m > RUN_IN_M ? 2 * YARD_MPS : 0.7f * YARD_MPS, 4, 4};
    thought_start_trail(
        thought, (Pose){vec3_step(pose.position, at->axis, -at->short_m), pose.rotation}, leeway);
    trail_lead_to(&thought->trail, vec3_step(pose.position, at->axis, 6), leeway);
    thought->on_lanes = false;
}

/* Once it stands. Each try is judged less strictly. */
static void judge_try(Thought *thought, const Alignment *at, Leg next_try) {
    Mind *mind = thought->mind;
    float slack = 1 + (float)mind->step;
    if (fabsf(at->left_m) < 0.35f * slack && fabsf(at->askew) < 0.08f * slack &&
        fabsf(at->short_m) < 0.6f * slack && at->faces)
        thought_finish(thought);
    else if (++mind->step == MOST_TRIES_AT_LINING_UP)
        mind_end(mind, ERRAND_FAILED, "there is no room to line up");
    else
        mind->leg = next_try;
}

/* Forwards along the axis, to that far past the pose. True once it stands there. */
static bool run_in(Thought *thought, Pose pose, float past_m) {
    pose.position = vec3_step(pose.position, pose_heading(pose), past_m);
    Alignment at = alignment_with(thought, pose);
    lay_axis(thought, pose, &at);
    if (!at.faces && at.short_m > 2) {
        off_road_head_for(thought, trail_point_at(&thought->trail, minf(at.short_m, 7), 0),
                          YARD_MPS);
        return false;
    }
    thought_stop_by(thought, at.short_m + 0.2f);
    return at.short_m < 0.45f && thought_is_standing(thought);
}

/* Backwards along the axis, to that far short of the pose. True once it stands. */
static bool back_along_axis(Thought *thought, Pose pose, const Alignment *at, float short_m) {
    const float STOPS_IN_M = 0.6f;
    Mind *mind = thought->mind;
    lay_axis(thought, pose, at);
    mind->waited_s = thought_is_standing(thought) ? mind->waited_s + THINK_S : 0;
    thought->top_mps = 0;
    thought->backs =
        at->short_m < short_m - STOPS_IN_M && mind->waited_s < 2 && shunt_has_room(thought);
    mind->decision.back_steering =
        clampf(2.5f * at->askew - 0.5f * clampf(at->left_m, -2.5f, 2.5f), -1, 1);
    bool over = !thought->backs && thought_is_standing(thought);
    mind->waited_s = over ? 0 : mind->waited_s;
    return over;
}

void line_up_think(Thought *thought) {
    const float SHORTEST_RUN_IN_M = 5, BACKS_OFF_M = 8;
    Mind *mind = thought->mind;
    Pose pose = mind->errand.pose;
    Alignment at = alignment_with(thought, pose);
    Vec3 above = vec3_step(pose.position, VEC3_UP, 0.6f);
    float run_in_m = off_road_clear_m(thought, above, vec3_scale(at.axis, -1), RUN_IN_M + 4) - 4;
    /* A bay with a wall behind it is entered backwards. */
    bool backs_in = run_in_m < SHORTEST_RUN_IN_M;
    Vec3 entry = vec3_step(pose.position, at.axis, backs_in ? BACKS_OFF_M : -run_in_m);
    if (mind->step == NO_STEP && is_a_short_straight_drive(thought, pose.position))
        mind->leg = at.faces && fabsf(at.left_m) < 2 ? LEG_LINING_UP : LEG_OFF_ROAD;
    mind->step = mind->step == NO_STEP ? 0 : mind->step;
    if (mind->leg == LEG_ROAD) {
        float left_m = drive_to_kerb(thought, entry, at.axis);
        slow_to_leave_road(thought, left_m);
        mind->leg = left_m < LEAVES_ROAD_M ? LEG_OFF_ROAD : LEG_ROAD;
    } else if (mind->leg == LEG_OFF_ROAD) {
        off_road_head_for(thought, entry, YARD_MPS);
        bool in_funnel =
            at.faces && at.short_m < RUN_IN_M + 10 && fabsf(at.left_m) < 0.4f * at.short_m;
        if (in_funnel || level_distance_m(entry, thought->self.center) < 4)
            mind->leg = LEG_LINING_UP;
    } else if (mind->leg == LEG_LINING_UP) {
        bool there = run_in(thought, pose, backs_in ? RUN_IN_M + 4 : 0);
        if (there && backs_in)
            mind->leg = LEG_BACKING;
        else if (there)
            judge_try(thought, &at, LEG_BACKING);
    } else if (back_along_axis(thought, pose, &at, backs_in ? 0 : BACKS_OFF_M)) {
        if (backs_in)
            judge_try(thought, &at, LEG_LINING_UP);
        else
            mind->leg = LEG_LINING_UP;
    }
}

void pull_over_think(Thought *thought) {
    const float CLEAR_OF_JUNCTIONS_M = 10, LONGEST_S = 6;
    Mind *mind = thought->mind;
    itinerary_follow(thought);
    const Lane *lane = &thought->town->lanes[mind->itinerary.lanes[0]];
    if (!thought->on_lanes) {
        thought_finish(thought);
        return;
    }
    if (lane->junction != NO_JUNCTION)
        return;
    mind->waited_s += THINK_S;
    thought->preferred_m = -thought->trail.points[0].leeway.right_m;
    thought->top_mps = minf(thought->top_mps, maxf(thought->seat.speed_mps - 1, 5));
    bool there =
        trail_locate(&thought->trail, thought->self.center).left_m < thought->preferred_m + 0.3f;
    if (thought->seat.speed_mps < 6 &&
        mind->itinerary.along_m > minf(CLEAR_OF_JUNCTIONS_M, lane->length_m / 2) &&
        (there || mind->waited_s > LONGEST_S))
        thought_finish(thought);
}
