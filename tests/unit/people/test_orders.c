/* What the computer's people can be told to do, and how that fails. */
#include "game/engine/level.h"
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/components/transform.h"
#include "tests/unit/people/street.h"

TEST(a_far_goal_is_reached_by_the_footways) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity walker = street_person(city, "rival", street_place("town_hall")->door.position);
    Vec3 goal = street_place("outfitter")->door.position;
    assert_done(street_carry_out(city, walker, (Order){ORDER_GO, goal, .run = true}, 300));
    assert_true(vec3_distance(place_of(city, walker), goal) < 0.4f);
}

TEST(a_row_of_cars_is_walked_round) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    for (int i = -1; i <= 1; i++)
        street_car(city, "fare", street_lane_pose("home", 5.1f * (float)i));
    Pose middle = street_lane_pose("home", 0);
    Entity walker = street_person(city, "docker", pose_to_world(middle, (Vec3){2.5f, 0, 0}));
    Vec3 goal = pose_to_world(middle, (Vec3){-2, 0, 0});
    assert_done(street_carry_out(city, walker, (Order){ORDER_GO, goal}, 20));
}

TEST(cars_that_stand_askew_and_all_but_touch_are_walked_round) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose road = street_lane_pose("home", 0);
    Vec3 at = {571.71f, 33.14f, road.position.z};
    street_car(city, "button", (Pose){at, quat_facing(level_unit((Vec3){2, -1, 0}), VEC3_UP)});
    street_car(city, "warden",
               (Pose){vec3_add(at, (Vec3){3.73f, -1.41f, 0}),
                      quat_facing(level_unit((Vec3){-8, -1, 0}), VEC3_UP)});
    Entity walker = street_person(city, "officer", vec3_add(at, (Vec3){1.1f, -3.27f, 0}));
    Vec3 goal = vec3_add(at, (Vec3){0.18f, 1.26f, 0});
    assert_done(street_carry_out(city, walker, (Order){ORDER_GO, goal}, 20));
}

static bool walks_past(Pose lorry, Vec3 from, Vec3 goal) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    person_place(city, hero_of(city), (Pose){from, QUAT_IDENTITY});
    street_car(city, "mule", lorry);
    for (int tick = 0; tick < TICKS(30); tick++) {
        street_play(city, guide_to_point(city, 0, goal), TICK_S);
        if (level_within(place_of(city, hero_of(city)), goal, 2))
            return true;
    }
    return false;
}

TEST(a_lorry_left_on_the_pavement_is_walked_past) {
    const Vec3 PAVEMENT = {-233.05f, -427.2f, 0.12f};
    Vec3 north = vec3_add(PAVEMENT, (Vec3){0, 30, 0}),
         south = vec3_add(PAVEMENT, (Vec3){0, -30, 0});
    for (int step = 0; step < 5; step++)
        for (int turn = 0; turn < 8; turn++) {
            Pose lorry = {vec3_add(PAVEMENT, (Vec3){1.2f * (float)step - 1, 0, 0}),
                          quat_facing(heading_ahead(PI * (float)turn / 8), VEC3_UP)};
            if (!walks_past(lorry, north, south) || !walks_past(lorry, south, north))
                fail_msg("not at step %d and turn %d", step, turn);
        }
}

TEST(a_post_just_beside_the_straight_way_is_walked_round) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose road = street_lane_pose("home", 0);
    street_build(city->sim.physics, pose_compose(road, (Pose){{0.55f, 0, 0}, QUAT_IDENTITY}),
                 (Vec3){1, 1, 3});
    Vec3 from = pose_to_world(road, (Vec3){0, 6, 0}), goal = pose_to_world(road, (Vec3){0, -6, 0});
    person_place(city, hero_of(city), (Pose){from, QUAT_IDENTITY});
    assert_false(way_is_open(city, from, goal));
    for (int tick = 0; tick < TICKS(5); tick++)
        street_play(city, guide_to_point(city, 0, goal), TICK_S);
    assert_true(level_within(place_of(city, hero_of(city)), goal, 1));
}

TEST(orders_that_cannot_be_done_fail_with_the_reason) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose pose = street_lane_pose("home", 0);
    Entity walker = street_person(city, "docker", street_lane_pose("home", 8).position);
    street_build(city->sim.physics, pose, (Vec3){3, 3, 5});
    assert_failed(street_carry_out(city, walker, (Order){ORDER_GO, pose.position}, 60),
                  "the way is blocked");
    assert_failed(street_carry_out(city, walker, (Order){ORDER_PUT}, 1), "their hands are empty");
    Entity gone = street_person(city, "rival", pose.position);
    person_remove(city, gone);
    assert_failed(person_outcome(city, gone), "they are gone");
    assert_failed(street_carry_out(city, walker, (Order){ORDER_ENTER, .target = gone}, 1),
                  "the car is gone");
    assert_failed(street_carry_out(city, walker, (Order){ORDER_FOLLOW, .target = gone}, 1),
                  "there is nobody to follow");
    Entity car = street_car(city, "pip", street_lane_pose("home", 14));
    assert_failed(street_carry_out(city, walker, (Order){ORDER_GRAB, .target = car}, 1),
                  "it cannot be lifted");
}

TEST(a_follower_keeps_up_and_turns_to_face) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity friend = street_person(city, "mechanic", street_place("home")->stop.position);
    person_order(city, friend, &(Order){ORDER_FOLLOW, .target = hero_of(city)});
    for (int tick = 0; tick < TICKS(16); tick++)
        street_play(city, guide_to_point(city, 0, street_lane_pose("home", 30).position), 0);
    assert_int_equal(person_outcome(city, friend).state, ORDER_RUNNING);
    assert_true(vec3_distance(place_of(city, friend), place_of(city, hero_of(city))) < 2.3f);
    Vec3 door = street_place("home")->door.position;
    assert_done(street_carry_out(city, friend, (Order){ORDER_FACE, door}, 2));
    Vec3 seen = vec3_unit(level(pose_to_local(person_pose(city, friend), door)));
    assert_float_equal(seen.y, -1, 0.01);
}

TEST(a_crate_is_carried_overhead_and_put_down) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    const EntityType *type = assets_find(street_assets, &ENTITY_KIND, "crate");
    Entity crate = world_spawn(city->sim.world, &(Spawn){type, street_lane_pose("home", 0)});
    Entity docker = street_person(city, "docker", street_lane_pose("home", -6).position);
    assert_done(street_carry_out(city, docker, (Order){ORDER_GRAB, .target = crate}, 8));
    const Transform *transform = world_state(city->sim.world, crate, TRANSFORM);
    assert_true(transform->pose.position.z > place_of(city, docker).z + 1.7f);
    assert_failed(street_carry_out(city, hero_of(city), (Order){ORDER_GRAB, .target = crate}, 1),
                  "another has it");
    Vec3 goal = street_lane_pose("home", 10).position;
    assert_done(street_carry_out(city, docker, (Order){ORDER_PUT, goal}, 12));
    street_play(city, (CityInput){0}, 1);
    transform = world_state(city->sim.world, crate, TRANSFORM);
    assert_true(vec3_distance(transform->pose.position, goal) < 0.3f);
    assert_int_equal(person_held(city, docker).generation, 0);
}

TEST(an_officer_takes_the_player_from_a_car_to_another_and_to_the_cell) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "police_station");
    Entity hero = hero_of(city);
    Entity own = street_car(city, "comet", street_lane_pose("police_station", 0));
    Entity police = street_car(city, "warden", street_lane_pose("police_station", -7));
    person_place_in_seat(city, hero, (CarSeat){own, SEAT_DRIVER});
    person_restrain(city, hero, true);
    Entity officer = person_spawn(
        city, &(PersonDef){assets_find(street_assets, &PERSONA_KIND, "officer"), .seat = {police}});
    assert_done(street_carry_out(city, officer, (Order){ORDER_GRAB, .target = hero}, 12));
    assert_true(entity_equal(person_held(city, officer), hero));
    assert_done(street_carry_out(
        city, officer, (Order){ORDER_PUT, .target = police, .seat = SEAT_ANY_PASSENGER}, 20));
    assert_int_equal(person_seat(city, hero).seat, SEAT_REAR_RIGHT);

    Vec3 cell = place_find_mark(street_place("police_station"), "cell")->pose.position;
    assert_done(street_carry_out(city, officer, (Order){ORDER_GRAB, .target = hero}, 12));
    assert_done(street_carry_out(city, officer, (Order){ORDER_PUT, cell}, 60));
    assert_true(vec3_distance(place_of(city, hero), cell) < 0.4f);
    assert_done(street_carry_out(city, officer, (Order){ORDER_ENTER, .target = police}, 60));
}

TEST(talk_goes_on_while_walking_and_a_cheer_ends_with_a_step) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity hero = hero_of(city);
    person_place(city, hero, street_lane_pose("home", 0));
    assert_false(person_play(city, hero, "juggle"));
    assert_true(person_play(city, hero, "cheer") && person_play(city, hero, "talk"));
    street_play(city, (CityInput){0}, 2);
    assert_true(person_is_playing(city, hero, "cheer"));
    street_play(city, (CityInput){.walk_x = 127}, 0.5f);
    assert_true(person_is_playing(city, hero, "walk") && person_is_playing(city, hero, "talk"));
    assert_false(person_is_playing(city, hero, "cheer"));
    person_stop(city, hero, "talk");
    assert_false(person_is_playing(city, hero, "talk"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_far_goal_is_reached_by_the_footways),
        cmocka_unit_test(a_row_of_cars_is_walked_round),
        cmocka_unit_test(cars_that_stand_askew_and_all_but_touch_are_walked_round),
        cmocka_unit_test(a_lorry_left_on_the_pavement_is_walked_past),
        cmocka_unit_test(a_post_just_beside_the_straight_way_is_walked_round),
        cmocka_unit_test(orders_that_cannot_be_done_fail_with_the_reason),
        cmocka_unit_test(a_follower_keeps_up_and_turns_to_face),
        cmocka_unit_test(a_crate_is_carried_overhead_and_put_down),
        cmocka_unit_test(an_officer_takes_the_player_from_a_car_to_another_and_to_the_cell),
        cmocka_unit_test(talk_goes_on_while_walking_and_a_cheer_ends_with_a_step),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
