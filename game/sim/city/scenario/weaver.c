#include "game/sim/city/scenario/weaver.h"

#include "game/sim/city/traffic/thought.h"
#include "game/sim/components/transform.h"

/* Only on its own side: from the far pavement, an oncoming queue bars the way back. */
#define ON_THE_PAVEMENT_M 2.0f
#define INSIDE_THE_KERB_M 1.0f

static void note_bends(Weaver *weaver) {
    float beyond_mps = NO_LIMIT_MPS;
    for (int i = weaver->trail.count - 1; i >= 0; i--) {
        beyond_mps =
            minf(trail_speed_at(&weaver->trail, i, 0.75f * weaver->limits.corner),
                 safe_speed_mps(weaver->trail.step_m, beyond_mps, 0.65f * weaver->limits.brake, 0));
        weaver->bend_mps[i] = beyond_mps;
    }
}

static Controls work_controls(const Weaver *weaver, const Seat *seat) {
    const float RESPONSE_S = 0.2f;
    const Move *move = &weaver->move;
    if (move->back_s > 0)
        return seat->vehicle->drivetrain.gear == GEAR_REVERSE
                   ? controls_for(move->back_steering,
                                  seat->speed_mps > -WEAVER_BACKING_MPS ? -1 : 0)
                   : (Controls){.brake = INPUT_FULL_PEDAL};
    if (seat->speed_mps < -STANDING_MPS || (move->top_mps == 0 && seat->speed_mps < 1))
        return controls_to_stand(seat->vehicle, seat->speed_mps);
    TrailPlace here = trail_locate(&weaver->trail, seat->center);
    Vec3 aim = weaver_aim(weaver, move, here, seat->speed_mps);
    float bearing_rad = seat_bearing_rad(seat, aim);
    float curvature = fabsf(bearing_rad) > PI / 2 ? signf(bearing_rad) / TURNING_RADIUS_M
                                                  : seat_curvature_to(seat, aim);
    float gain_mps2 =
        (weaver_speed_mps(weaver, move, here, level_unit(seat->nose)) - seat->speed_mps) /
        RESPONSE_S;
    return controls_for(steering_for(seat, curvature), pedal_for(seat, gain_mps2, curvature));
}

Input weaver_drive(Weaver *weaver, const City *city, Entity car) {
    const World *world = city->sim.world;
    const Vehicle *vehicle = world_state(world, car, VEHICLE);
    const Body *body = world_state(world, car, BODY);
    const Transform *transform = world_state(world, car, TRANSFORM);
    if (weaver_needs_trail(weaver)) {
        Sighting self = sighting_of_car(world, car);
        weaver->limits = limits_underfoot(vehicle, body);
        note_bends(weaver);
        /* Backing is seen through, or it would rock to and fro between two gears. */
        weaver->move.back_s = maxf(weaver->move.back_s - WEAVER_THINK_TICKS * TICK_S, 0);
        if (weaver->move.back_s < 0.3f)
            weaver->move = weaver_choose_move(weaver, city, &self);
    }
    weaver->ticks++;
    Seat seat = seat_in(vehicle, body, transform->pose, weaver->limits);
    Controls controls = work_controls(weaver, &seat);
    return (Input){(int8_t)controls.steer, (uint8_t)controls.throttle, (uint8_t)controls.brake};
}

static Vec3 point_on_course(const Station *station, float beyond_kerb_m, Leeway *leeway) {
    float offset_m = 0.5f * station->line_offset_m;
    *leeway = (Leeway){NO_LIMIT_MPS, station->half_width_m - INSIDE_THE_KERB_M - offset_m,
                       station->half_width_m + beyond_kerb_m + offset_m};
    return station_point(station, offset_m);
}

/* Or joining one. */
static bool is_on_highway(const Town *town, Sighting self) {
    const Lane *lane = &town->lanes[town_nearest_lane(town, self.center, self.nose).lane];
    if (lane->junction != NO_JUNCTION)
        lane = &town->lanes[lane->exits[0]];
    return town->roads[lane->road].road_class->median_m > 0;
}

static void lay_course(Weaver *weaver, const Town *town, const Course *course, Sighting self) {
    weaver->is_on_highway = is_on_highway(town, self);
    Vec3 at = self.center;
    float beyond_kerb_m = weaver_keeps_to_road(weaver, vec3_length(self.velocity_mps))
                              ? -INSIDE_THE_KERB_M
                              : ON_THE_PAVEMENT_M;
    weaver->station =
        weaver->ticks ? course_follow(course, weaver->station, at) : course_nearest(course, at);
    const Station *first = course_station(course, weaver->station);
    Leeway leeway;
    Vec3 point = point_on_course(first, beyond_kerb_m, &leeway);
    trail_start(&weaver->trail, (Pose){point, quat_facing(level_unit(first->forward), VEC3_UP)},
                leeway, WEAVER_TRAIL_STEP_M);
    int index = weaver->station;
    do
        point = point_on_course(course_station(course, ++index), beyond_kerb_m, &leeway);
    while (trail_lead_to(&weaver->trail, point, leeway));
}

Input weaver_race(Weaver *weaver, const City *city, Entity car, const Course *course) {
    if (weaver_needs_trail(weaver))
        lay_course(weaver, city->town, course, sighting_of_car(city->sim.world, car));
    return weaver_drive(weaver, city, car);
}
