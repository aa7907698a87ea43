/* One walker among blocks, and then the player in the real town. */
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/wayfinding.h"
#include "tests/unit/people/street.h"

#define NO_WATER_Z (-100.0f)

static void block(Physics *physics, Vec3 at, Vec3 size_m) {
    street_build(physics, (Pose){at, QUAT_IDENTITY}, size_m);
}

/* 40 m square, with its top at 0. */
static Physics *yard(void) {
    Physics *physics = physics_new(NULL, (Vec3){0});
    block(physics, (Vec3){0, 0, -8}, (Vec3){40, 40, 8});
    return physics;
}

static float walk(Walker *walker, const Physics *physics, Stride stride, float seconds) {
    float highest_z = walker->position.z;
    for (int tick = 0; tick < TICKS(seconds); tick++, stride.jump = false) {
        walker_step(walker, stride, physics, NO_WATER_Z);
        highest_z = maxf(highest_z, walker->position.z);
    }
    return highest_z;
}

TEST(the_stick_walks_and_the_run_key_runs_no_faster_on_a_diagonal) {
    AUTO(physics_free) Physics *physics = yard();
    Walker walker = {0};
    walk(&walker, physics, stride_from_input(&(CityInput){.walk_x = 127}, 0), 2);
    assert_float_equal(walker.velocity_mps.x, WALK_MPS, 0.01);
    assert_float_equal(walker.heading_rad, PI / 2, 0.01);
    CityInput running = {.walk_x = -128, .walk_y = -128, .keys = KEY_RUN};
    walk(&walker, physics, stride_from_input(&running, 0), 2);
    assert_float_equal(vec3_length(walker.velocity_mps), RUN_MPS, 0.01);
}

TEST(stairs_are_climbed_and_come_down_without_leaving_the_ground) {
    AUTO(physics_free) Physics *physics = yard();
    for (int step = 0; step < 10; step++)
        block(physics, (Vec3){9 + 0.3f * (float)step, 0, 0.18f * (float)step},
              (Vec3){14, 4, 0.18f});
    Walker walker = {0};
    for (int tick = 0; tick < TICKS(4); tick++) {
        walker_step(&walker, (Stride){{tick < TICKS(1.6) ? RUN_MPS : -RUN_MPS}}, physics,
                    NO_WATER_Z);
        assert_int_equal(walker.air_ticks, 0);
        if (tick == TICKS(1.6))
            assert_float_equal(walker.position.z, 1.8f, 0.01);
    }
    assert_float_equal(walker.position.z, 0, 0.01);
}

TEST(a_low_wall_takes_a_jump_and_a_jump_cannot_be_made_in_the_air) {
    AUTO(physics_free) Physics *physics = yard();
    block(physics, (Vec3){7, 0, 0}, (Vec3){10, 4, 0.9f});
    Walker walker = {0};
    walk(&walker, physics, (Stride){{WALK_MPS}}, 2);
    assert_float_equal(walker.position.x, 2 - WALKER_RADIUS_M, 0.02);
    walk(&walker, physics, (Stride){{WALK_MPS}, true}, 1.5f);
    assert_float_equal(walker.position.z, 0.9f, 0.01);
    walk(&walker, physics, (Stride){.jump = true}, 0.25f);
    assert_float_equal(walk(&walker, physics, (Stride){.jump = true}, 1), 1.8f, 0.05);
}

TEST(a_wall_is_slid_along) {
    AUTO(physics_free) Physics *physics = yard();
    block(physics, (Vec3){2, 0, 0}, (Vec3){0.1f, 40, 3});
    Walker walker = {0};
    walk(&walker, physics, (Stride){{3, 3}}, 3);
    assert_float_equal(walker.position.x, 1.95f - WALKER_RADIUS_M, 0.02);
    assert_true(walker.position.y > 7.5f);
}

TEST(a_swimmer_floats_and_leaps_out_on_to_a_quay) {
    const float WATER_Z = -2.5f;
    AUTO(physics_free) Physics *physics = yard();
    Walker walker = {{19, 0, 0}};
    for (int tick = 0; tick < TICKS(3); tick++)
        walker_step(&walker, (Stride){{WALK_MPS}}, physics, WATER_Z);
    assert_true(walker.swimming);
    assert_true(walker.position.z + WALKER_HEIGHT_M > WATER_Z + 0.5f);
    for (int tick = 0; tick < TICKS(6); tick++)
        walker_step(&walker, (Stride){{-WALK_MPS}}, physics, WATER_Z);
    assert_false(walker.swimming);
    assert_float_equal(walker.position.z, 0, 0.01);
}

TEST(running_and_jumping_at_random_never_goes_through_the_town) {
    AUTO(physics_free) Physics *physics = physics_new(street_town->ground, (Vec3){0});
    Random random = {1};
    for (int place = 0; place < street_town->place_count; place++) {
        Walker walker = {street_town->places[place].door.position};
        Stride stride = {0};
        for (int tick = 0; tick < TICKS(30); tick++) {
            if (tick % TICKS(2) == 0)
                stride.velocity_mps =
                    vec3_scale(heading_ahead(random_between(&random, -PI, PI)), RUN_MPS);
            stride.jump = random_unit(&random) < 0.01f;
            Ray path = {raised(walker.position, 1)};
            walker_step(&walker, stride, physics, street_town->water_z);
            path.to = raised(walker.position, 1);
            physics_cast(physics, &path, 1, GROUP_GROUND);
            assert_false(path.hit);
            assert_true(walker.position.z > town_land_z(street_town, walker.position) - 1);
        }
    }
}

TEST(a_step_alone_predicts_the_citys) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    AUTO(physics_free) Physics *physics = physics_new(street_town->ground, (Vec3){0});
    Walker alone = crowd_find(city, hero_of(city))->walker;
    Vec3 start = alone.position;
    for (int tick = 0; tick < TICKS(2); tick++) {
        CityInput input = guide_to_point(city, 0, street_place("home")->stop.position);
        input.keys |= tick == 30 ? KEY_JUMP : 0;
        street_play(city, input, 0);
        walker_step(&alone, stride_from_input(&input, city->players[0].pressed), physics,
                    street_town->water_z);
    }
    assert_true(vec3_distance(start, alone.position) > 2);
    assert_true(vec3_distance(alone.position, place_of(city, hero_of(city))) == 0);
}

TEST(a_car_cannot_be_walked_through) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose pose = street_lane_pose("home", 0);
    CarBox box;
    assert_true(car_box_of(city->sim.world, street_car(city, "fare", pose), &box));
    for (int side = 0; side < 8; side++) {
        Vec3 out = heading_ahead((float)side * PI / 4);
        person_place(city, hero_of(city), (Pose){vec3_step(pose.position, out, 4), QUAT_IDENTITY});
        CityInput input = {{0}, (int8_t)(-127 * out.x), (int8_t)(-127 * out.y), KEY_RUN};
        for (int tick = 0; tick < TICKS(1.5); tick++) {
            street_play(city, input, 0);
            assert_true(vec3_length(car_box_escape(&box, place_of(city, hero_of(city)), 0.2f)) ==
                        0);
        }
    }
}

TEST(someone_far_out_at_sea_is_fished_out) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "marina");
    Vec3 sea = street_place("marina")->door.position;
    for (int tries = 0; town_land_z(street_town, sea) > street_town->water_z - 2; tries++)
        sea = vec3_step(street_place("marina")->door.position, heading_ahead((float)tries),
                        (float)tries);
    person_place(city, hero_of(city),
                 (Pose){{sea.x, sea.y, street_town->water_z + 2}, QUAT_IDENTITY});
    street_play(city, (CityInput){0}, 3);
    assert_true(crowd_find(city, hero_of(city))->walker.swimming);
    street_play(city, (CityInput){0}, 20);
    assert_true(place_of(city, hero_of(city)).z > street_town->water_z);
}

TEST(the_guide_leads_to_every_place_from_the_road_and_from_round_the_corner) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Random random = {2};
    for (const Place *place = street_town->places;
         place != street_town->places + street_town->place_count; place++) {
        int node = place->foot_node;
        for (int hops = 0; hops < 8; hops++) {
            const FootNode *at = &street_town->foot_nodes[node];
            const int *ends =
                street_town->footways[at->ways[random_next(&random) % at->way_count]].nodes;
            node = ends[ends[0] == node];
        }
        Vec3 starts[] = {street_lane_pose(place->name, 0).position,
                         street_town->foot_nodes[node].at};
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            person_place(city, hero_of(city), (Pose){starts[i], QUAT_IDENTITY});
            Vec3 door = place->door.position;
            for (int tick = 0; !level_within(place_of(city, hero_of(city)), door, 0.4f); tick++) {
                if (tick == TICKS(60))
                    fail_msg("start %zu did not reach %s", i, place->name);
                street_play(city, guide_to_point(city, 0, door), 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stick_walks_and_the_run_key_runs_no_faster_on_a_diagonal),
        cmocka_unit_test(stairs_are_climbed_and_come_down_without_leaving_the_ground),
        cmocka_unit_test(a_low_wall_takes_a_jump_and_a_jump_cannot_be_made_in_the_air),
        cmocka_unit_test(a_wall_is_slid_along),
        cmocka_unit_test(a_swimmer_floats_and_leaps_out_on_to_a_quay),
        cmocka_unit_test(running_and_jumping_at_random_never_goes_through_the_town),
        cmocka_unit_test(a_step_alone_predicts_the_citys),
        cmocka_unit_test(a_car_cannot_be_walked_through),
        cmocka_unit_test(someone_far_out_at_sea_is_fished_out),
        cmocka_unit_test(the_guide_leads_to_every_place_from_the_road_and_from_round_the_corner),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
