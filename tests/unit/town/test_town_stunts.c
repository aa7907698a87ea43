/* One car let loose on the town's ground. */
#include "tests/unit/town/built_town.h"

#include "game/sim/car/grip.h"
#include "game/sim/components/body.h"

typedef struct {
    BodyMotion motion;
    float lowest_z, fastest_mps, airborne_s;
} Outing;

static Outing coast(Frame from, float speed_mps, float seconds) {
    AUTO(physics_free) Physics *world = physics_new(town->ground, (Vec3){0, 0, -GRAVITY_MPS2});
    Vehicle vehicle = {0};
    vehicle_fit(&vehicle, assets_find(assets, &CAR_KIND, "comet"));
    vehicle.drivetrain.gear = gearing_best_gear(vehicle_car(&vehicle), &vehicle.physics, speed_mps);
    vehicle.last_velocity_mps = vec3_scale(from.forward, speed_mps);
    from.at.z -= vehicle.physics.ground_z;
    Chassis chassis = {world,
                       body_add_lone_car(world, &vehicle, frame_pose(from)),
                       {frame_pose(from), vehicle.last_velocity_mps}};
    physics_set_motion(world, chassis.body, &chassis.motion);
    Outing outing = {.lowest_z = INFINITY};
    for (int tick = 0; tick < (int)(seconds * TICKS_PER_SECOND); tick++) {
        vehicle_drive(&vehicle, &chassis, (Controls){0}, false);
        physics_step(world, TICK_S);
        outing.motion = chassis.motion = body_motion(chassis.body);
        Vec3 at = outing.motion.pose.position;
        outing.lowest_z = minf(outing.lowest_z, at.z);
        outing.fastest_mps = maxf(outing.fastest_mps, vec3_length(outing.motion.velocity_mps));
        outing.airborne_s += cast(at, raised(at, -2)).hit ? 0 : TICK_S;
    }
    return outing;
}

TEST(the_river_can_be_jumped_both_ways) {
    const Frame RUNS[] = {frame_facing((Vec3){295, -190, 0.12f}, (Vec3){1, 0, 0}),
                          frame_facing((Vec3){432, -222, 0.12f}, (Vec3){-1, 0, 0})};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        Outing outing = coast(RUNS[i], 38, 3.8f);
        Vec3 end = outing.motion.pose.position;
        assert_at(outing.airborne_s > 1.5f && outing.lowest_z > town->water_z, end);
        assert_at(vec3_dot(vec3_sub(end, RUNS[i].at), RUNS[i].forward) > 110, end);
    }
}

TEST(no_building_lets_a_car_in_or_flings_it) {
    Random random = {3};
    for (int i = 0; i < 2 * town->place_count; i++) {
        const PlacePlan *plan = &town->plan->places.items[i / 2];
        const Building *building = plan->building.target;
        if (building->hollow || building->solids.count)
            continue;
        Pose door = town->places[i / 2].door;
        Vec3 inwards = quat_rotate(door.rotation, VEC3_FORWARD);
        Vec3 start = pose_to_world(door, (Vec3){random_between(&random, -6, 6), 7, 0});
        float speed_mps = random_between(&random, 15, 75);
        Outing outing = coast(frame_facing(start, vec3_sub(door.position, start)), speed_mps, 0.7f);
        Vec3 end = outing.motion.pose.position, local = pose_to_local(door, end);
        assert_at(vec3_dot(vec3_sub(end, door.position), inwards) < 1 ||
                      fabsf(local.x) > building->size_m.x / 2,
                  end);
        assert_at(outing.fastest_mps < speed_mps + 1 && outing.lowest_z > door.position.z - 0.3f,
                  end);
    }
}

TEST(a_car_slides_along_a_parapet_and_stays_on_the_bridge) {
    const TownRoad *bridge = town->roads;
    while (strcmp(bridge->title, "Bay Bridge") != 0)
        bridge++;
    Frame middle = frame_moved(road_frame(bridge, bridge->length_m / 2), 0, -5.5f);
    for (int side = -1; side <= 1; side += 2) {
        Vec3 heading = vec3_step(middle.forward, middle.left, 0.2f * (float)side);
        Outing outing = coast(frame_facing(middle.at, heading), 60, 1.5f);
        Vec3 end = outing.motion.pose.position;
        assert_at(fabsf(vec3_dot(vec3_sub(end, middle.at), middle.left)) < 5.5f, end);
        assert_at(vec3_length(outing.motion.velocity_mps) > 40 && outing.airborne_s == 0, end);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_river_can_be_jumped_both_ways),
        cmocka_unit_test(no_building_lets_a_car_in_or_flings_it),
        cmocka_unit_test(a_car_slides_along_a_parapet_and_stays_on_the_bridge),
    };
    return cmocka_run_group_tests(tests, build_town, free_town);
}
