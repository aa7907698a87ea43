/* Finding the way where there is no lane to follow, by feeling ahead with rays. */
#include "game/sim/city/traffic/thought.h"

enum { FEELERS_EACH_SIDE = 7 };

#define FEELER_STEP_RAD 0.36f
#define WALL_STEEPER_THAN_Z 0.6f
#define ROOM_OFF_ROAD_M 5.0f

static Vec3 turned(Vec3 direction, float angle_rad) {
    return vec3_step(vec3_scale(direction, cosf(angle_rad)), level_left(direction),
                     sinf(angle_rad));
}

float off_road_clear_m(const Thought *thought, Vec3 from, Vec3 direction, float most_m) {
    /* In pieces that follow the ground, since a long ray would fly off a hill or into it. */
    const float PIECE_M = 10, ABOVE_GROUND_M = 0.55f, CLIMB_M = 3, DROP_M = 3.5f;
    const Physics *physics = thought->city->sim.physics;
    for (int piece = 0; (float)piece * PIECE_M < most_m; piece++) {
        float done_m = (float)piece * PIECE_M, span_m = minf(PIECE_M, most_m - done_m);
        Vec3 to = vec3_step(from, direction, span_m);
        Ray down = {vec3_step(to, VEC3_UP, CLIMB_M * span_m / PIECE_M),
                    vec3_step(to, VEC3_UP, -DROP_M)};
        physics_cast(physics, &down, 1, GROUP_GROUND);
        float ground_z = lerpf(down.from.z, down.to.z, down.fraction);
        to.z = down.hit ? ground_z + ABOVE_GROUND_M : to.z;
        Ray ray = {from, to};
        physics_cast(physics, &ray, 1, GROUP_GROUND);
        if (ray.hit && ray.normal.z < WALL_STEEPER_THAN_Z)
            return done_m + ray.fraction * span_m;
        if (!down.hit || ground_z < thought->town->water_z)
            return done_m + span_m / 2;
        from = to;
    }
    return most_m;
}

/* For the car's whole width. */
static float way_clear_m(const Thought *thought, Vec3 direction, float most_m) {
    float clear_m = most_m;
    for (int side = -1; side <= 1; side += 2) {
        Vec3 from = vec3_step(thought->self.center, level_left(direction),
                              (float)side * (thought->self.half_width_m + 0.15f));
        clear_m = off_road_clear_m(thought, from, direction, clear_m);
    }
    return clear_m;
}

/* It keeps to one side of a wall until the way is clear, or it would dither in front of it. */
static Vec3 way_round_walls(Thought *thought, Vec3 target) {
    Mind *mind = thought->mind;
    Vec3 center = thought->self.center, straight = level_unit(vec3_sub(target, center));
    float distance_m = level_distance_m(target, center);
    float feel_m = minf(distance_m, 12 + 1.2f * fabsf(thought->seat.speed_mps));
    if (way_clear_m(thought, straight, feel_m) >= feel_m) {
        mind->wall_side = 0;
        return target;
    }
    feel_m = maxf(feel_m, 8);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 2; i < 2 * FEELERS_EACH_SIDE + 2; i++) {
            float side = i % 2 ? 1.0f : -1.0f;
            int turns = i / 2;
            Vec3 direction = turned(straight, side * (float)turns * FEELER_STEP_RAD);
            if (side != -mind->wall_side && way_clear_m(thought, direction, feel_m) >= feel_m) {
                mind->wall_side = side;
                return vec3_step(center, direction, feel_m + 4);
            }
        }
        mind->wall_side = 0;
    }
    return target;
}

/* The way that the car would go if it steered for the target. */
static void lay_arc(Thought *thought, Vec3 target, Leeway leeway) {
    Vec3 at = thought->self.center, heading = thought->self.nose;
    thought_start_trail(thought, (Pose){at, quat_facing(heading, VEC3_UP)}, leeway);
    float step_m = thought->trail.step_m, easing_m = 6 + 0.7f * fabsf(thought->seat.speed_mps);
    for (int i = 0; i < TRAIL_POINTS; i++) {
        Vec3 away = vec3_sub(target, at);
        float distance_m = level_distance_m(target, at);
        float across = vec3_dot(away, level_left(heading)) / maxf(distance_m, 0.1f);
        if (distance_m < 1.5f * step_m)
            break;
        across = vec3_dot(away, heading) < 0 ? signf(across) : across;
        float curvature = clampf(2 * across / minf(distance_m, easing_m), -1 / TURNING_RADIUS_M,
                                 1 / TURNING_RADIUS_M);
        heading = turned(heading, curvature * step_m * (i ? 1 : 0.5f));
        at = vec3_step(at, heading, step_m);
        at.z += away.z * step_m / distance_m;
        trail_lead_to(&thought->trail, at, leeway);
    }
    trail_lead_to(&thought->trail, target, leeway);
}

static void stop_for_walls(Thought *thought) {
    const float PIECE_M = 4, SHORT_OF_IT_M = 0.7f;
    float speed_mps = maxf(thought->seat.speed_mps, 0);
    float reach_m = minf(6 + speed_mps * speed_mps / thought->style.brake_mps2 / 2 + speed_mps / 2,
                         thought->trail.length_m + thought->self.half_length_m);
    for (int piece = 0; (float)piece * PIECE_M < reach_m; piece++) {
        float along_m = (float)piece * PIECE_M;
        Vec3 from = trail_point_at(&thought->trail, along_m, 0);
        Vec3 direction =
            level_unit(vec3_sub(trail_point_at(&thought->trail, along_m + PIECE_M, 0), from));
        from.z = thought->self.center.z + along_m * thought->seat.nose.z;
        Ray ray = {
            from, vec3_step(from, (Vec3){direction.x, direction.y, thought->seat.nose.z}, PIECE_M)};
        physics_cast(thought->city->sim.physics, &ray, 1, GROUP_GROUND);
        if (ray.hit && ray.normal.z < WALL_STEEPER_THAN_Z) {
            thought_stop_by(thought, along_m + ray.fraction * PIECE_M -
                                         thought->self.half_length_m - SHORT_OF_IT_M);
            thought->walled = true;
            return;
        }
    }
}

void off_road_head_for(Thought *thought, Vec3 target, float limit_mps) {
    Vec3 by_way_of = way_round_walls(thought, target);
    float bearing_rad = seat_bearing_rad(&thought->seat, by_way_of);
    lay_arc(thought, by_way_of, (Leeway){limit_mps, ROOM_OFF_ROAD_M, ROOM_OFF_ROAD_M});
    stop_for_walls(thought);
    thought->on_lanes = false;
    thought->preferred_m = 0;
    thought->turns_round = fabsf(bearing_rad) > 1;
}

bool off_road_join_trail(Thought *thought) {
    const float JOINS_AHEAD_M = 7, OFF_ROAD_MPS = 7;
    const Trail *trail = &thought->trail;
    const Sighting *self = &thought->self;
    TrailPlace here = trail_locate(trail, self->center);
    Leeway leeway = trail->points[0].leeway;
    float outside_m = maxf(here.left_m - leeway.left_m, -here.left_m - leeway.right_m);
    float facing = vec3_dot(self->nose, here.ahead);
    if (outside_m < 2.5f + 0.1f * thought->seat.speed_mps && facing > 0.3f && here.along_m > -4)
        return true;
    /* In a turn across the road, it backs up in place of mounting the far pavement. */
    float nose_m = here.left_m + vec3_dot(self->nose, level_left(here.ahead)) * self->half_length_m;
    bool leaving = outside_m < 1 && nose_m < -leeway.right_m - 1 && nose_m < here.left_m - 1;
    off_road_head_for(thought, trail_point_at(trail, JOINS_AHEAD_M, 0),
                      OFF_ROAD_MPS * thought->style.limit_share);
    if (leaving && !thought->style.bold && thought->mind->held_s < 1 && shunt_has_room(thought)) {
        thought_stop_by(thought, 0);
        thought->walled = true;
    }
    return false;
}
