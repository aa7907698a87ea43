/* How traffic behaves, and where it comes from. */
#include "game/sim/components/transform.h"
#include "tests/support/allocations.h"
#include "tests/support/unit.h"
#include "tests/unit/traffic/streets.h"

static SignalLight light_of(const City *city, const Lane *across, int ticks_on) {
    return town_light(city->town, across->junction, across->phase, city->sim.tick + ticks_on);
}

static void wait_for_a_long(City *city, const Lane *across, SignalLight light) {
    while (light_of(city, across, 0) == light)
        streets_wait(city, 0.1f);
    while (light_of(city, across, 0) != light)
        streets_wait(city, 0.1f);
}

static float along_m(const City *city, Entity car, const Lane *lane) {
    return -pose_to_local(lane_pose(lane, 0), streets_see(city, car).center).y;
}

TEST(waits_at_red_and_goes_at_green) {
    const Lane *across, *lane = streets_before_lights(&across);
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    wait_for_a_long(city, across, LIGHT_RED);
    Entity car = streets_spawn(city, "mule", lane_pose(lane, lane->length_m - 25), HANDS_AI);
    while (light_of(city, across, 12) == LIGHT_RED)
        streets_wait(city, 0.1f);
    float short_m =
        lane->length_m - along_m(city, car, lane) - streets_see(city, car).half_length_m;
    assert_true(short_m > 0 && short_m < 2);
    streets_wait(city, 4);
    assert_true(along_m(city, car, lane) > lane->length_m + 3);
}

static bool player_is_reported(SignalLight light) {
    const Lane *across, *lane = streets_before_lights(&across);
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    wait_for_a_long(city, across, light);
    streets_join_driving(city, lane_pose(lane, lane->length_m - 15));
    bool reported = false;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        city_step(city, &(CityInput){{.throttle = INPUT_FULL_PEDAL}});
        reported |= city_heard(city, EVENT_RAN_RED_LIGHT, 0) != NULL;
    }
    return reported;
}

TEST(a_player_who_runs_a_red_light_is_reported) {
    assert_true(player_is_reported(LIGHT_RED));
    assert_false(player_is_reported(LIGHT_GREEN));
}

static float astray_m(const City *city, Entity car, const Lane *lane) {
    return fabsf(pose_to_local(lane_pose(lane, 0), streets_see(city, car).center).x);
}

/* The player stands at the lane's end and never moves. */
static Entity queue_behind_player(City *city, const Lane *lane) {
    streets_join_driving(city, lane_pose(lane, lane->length_m - 3.5f));
    return streets_spawn(city, "fare", lane_pose(lane, lane->length_m - 35), HANDS_AI);
}

static void assert_queues(const City *city, Entity car, const Lane *lane) {
    assert_true(astray_m(city, car, lane) < 0.3f);
    assert_true(along_m(city, car, lane) < lane->length_m - 8);
}

static void assert_has_passed(const City *city, Entity car, const Lane *lane) {
    assert_true(along_m(city, car, lane) > lane->length_m);
    assert_int_equal(traffic_counts(city).crashes, 0);
}

TEST(a_player_at_the_lights_has_time_to_move_off) {
    const Lane *across, *lane = streets_before_lights(&across);
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    wait_for_a_long(city, across, LIGHT_RED);
    Entity car = queue_behind_player(city, lane);
    wait_for_a_long(city, across, LIGHT_GREEN);
    streets_wait(city, 4.5f);
    assert_queues(city, car, lane);
    wait_for_a_long(city, across, LIGHT_RED);
    assert_has_passed(city, car, lane);
}

TEST(nobody_pulls_out_round_a_player_as_the_lights_change) {
    const Lane *across, *lane = streets_before_lights(&across);
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    wait_for_a_long(city, across, LIGHT_GREEN);
    Entity car = queue_behind_player(city, lane);
    wait_for_a_long(city, across, LIGHT_GREEN);
    assert_queues(city, car, lane);
    wait_for_a_long(city, across, LIGHT_RED);
    assert_has_passed(city, car, lane);
}

TEST(a_queue_gets_by_a_player_who_stays_at_the_lights_in_traffic) {
    const Lane *across, *lane = streets_before_lights(&across);
    AUTO(city_free) City *city = streets_city((CityDef){.seed = 1, .traffic = USUAL_TRAFFIC});
    Entity cars[] = {queue_behind_player(city, lane),
                     streets_spawn(city, "pip", lane_pose(lane, lane->length_m - 45), HANDS_AI),
                     streets_spawn(city, "mule", lane_pose(lane, lane->length_m - 55), HANDS_AI)};
    streets_wait(city, 110);
    for (size_t i = 0; i < COUNT_OF(cars); i++)
        assert_true(errand_outcome(city, cars[i]).progress_m > 100);
}

TEST(a_player_who_gives_way_is_passed_only_after_a_while) {
    const Lane *lane = streets_before_giving_way();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity car = queue_behind_player(city, lane);
    streets_wait(city, 10);
    assert_queues(city, car, lane);
    streets_wait(city, 9);
    assert_has_passed(city, car, lane);
}

TEST(passes_a_stopped_car_once_the_other_lane_is_clear) {
    const Lane *lane = streets_straight(), *oncoming = &streets_town()->lanes[lane->oncoming];
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity wreck = streets_spawn(city, "mule", lane_pose(lane, 40), HANDS_NOBODY);
    Entity first = streets_spawn(city, "fare", lane_pose(lane, 20), HANDS_AI);
    Entity second = streets_spawn(city, "mule", lane_pose(lane, 8), HANDS_AI);
    streets_spawn(city, "pip", lane_pose(oncoming, oncoming->length_m - 75), HANDS_AI);
    streets_wait(city, 25);
    assert_true(errand_outcome(city, first).progress_m > 50);
    assert_true(errand_outcome(city, second).progress_m > 50);
    assert_int_equal(traffic_counts(city).crashes, 0);
    assert_float_equal(along_m(city, wreck, lane), 40, 0.3);
}

TEST(turns_round_where_the_whole_street_is_blocked) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    for (int i = -3; i <= 5; i++) {
        Pose pose = lane_pose(lane, 50);
        pose.position = pose_to_world(pose, (Vec3){2.6f * (float)i, 0, 0.15f});
        streets_spawn(city, "pip", pose, HANDS_NOBODY);
    }
    Entity car = streets_spawn(city, "fare", lane_pose(lane, 20), HANDS_AI);
    streets_wait(city, 40);
    assert_true(level_distance_m(streets_see(city, car).center, lane_pose(lane, 50).position) > 35);
    assert_int_equal(traffic_counts(city).stuck_cars + traffic_counts(city).crashes, 0);
}

TEST(brakes_for_someone_in_the_road) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    city_join(city, 0, lane_pose(lane, 50));
    Entity car = streets_spawn(city, "bison", lane_pose(lane, 5), HANDS_AI);
    for (int i = 0; i < 150; i++) {
        streets_wait(city, 0.1f);
        assert_true(person_is_free(city, city->players[0].person));
        assert_true(level_distance_m(streets_see(city, car).center, city->players[0].position) >
                    1.5f);
    }
    assert_true(errand_outcome(city, car).progress_m > 35);
}

TEST(a_car_on_its_roof_counts_as_stuck) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Pose pose =
        pose_compose(lane_pose(lane, 30), (Pose){{0, 0, 1.6f}, quat_around(VEC3_FORWARD, PI)});
    Entity car = town_car_spawn(city, &(TownCarDef){streets_car("fare"), pose, .hands = HANDS_AI});
    streets_join_walking(city, 0, lane);
    streets_wait(city, 15);
    /* With the player gone, any other car would be taken away at once. */
    city_leave(city, 0);
    streets_wait(city, 17);
    assert_int_equal(traffic_counts(city).stuck_cars, 1);
    assert_false(town_car_exists(city, car));
}

TEST(a_car_under_the_ground_is_counted) {
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Pose pose = lane_pose(streets_straight(), 30);
    pose.position.z -= 5;
    streets_spawn(city, "pip", pose, HANDS_AI);
    streets_wait(city, 1);
    assert_int_equal(traffic_counts(city).fell_through, 1);
}

TEST(a_rammed_driver_gives_chase_and_then_drives_on) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity own = streets_join_driving(city, lane_pose(lane, 5));
    Entity victim = town_car_spawn(city, &(TownCarDef){streets_car("fare"), lane_pose(lane, 30)});
    errand_give(city, victim, &(Errand){ERRAND_CRUISE, .top_mps = 2});
    while (!city_heard(city, EVENT_ROAD_RAGE, 0) && city->sim.tick < 6 * TICKS_PER_SECOND)
        city_step(city, &(CityInput){{.throttle = INPUT_FULL_PEDAL}});
    assert_int_equal(errand_outcome(city, victim).kind, ERRAND_CHASE);
    city_step(city, &(CityInput){.request = {REQUEST_AUTOPILOT, .amount = 1}});
    streets_wait(city, 20);
    assert_true(level_distance_m(streets_see(city, own).center, streets_see(city, victim).center) <
                30);
    streets_wait(city, 10);
    assert_int_equal(errand_outcome(city, victim).kind, ERRAND_CRUISE);
}

TEST(a_raging_driver_gives_one_shove_and_drives_on) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity own = streets_join_driving(city, lane_pose(lane, 80));
    Entity driver = town_car_spawn(city, &(TownCarDef){streets_car("fare"), lane_pose(lane, 5)});
    errand_give(city, driver, &(Errand){ERRAND_CHASE, .seconds = 25, .target = own, SLOT_RAM});
    while (!city_heard(city, EVENT_CRASHED, 0) && city->sim.tick < 15 * TICKS_PER_SECOND)
        city_step(city, &(CityInput){0});
    assert_non_null(city_heard(city, EVENT_CRASHED, 0));
    streets_wait(city, 1);
    assert_int_equal(errand_outcome(city, driver).kind, ERRAND_CRUISE);
}

TEST(a_parked_car_dozes_until_it_is_hit) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity parked = streets_spawn(city, "button", lane_pose(lane, 30), HANDS_NOBODY);
    streets_join_driving(city, lane_pose(lane, 5));
    streets_wait(city, 3);
    assert_true(motorist_of(city, parked)->dozing);
    float height_m = streets_see(city, parked).center.z - lane_pose(lane, 30).position.z;
    while (motorist_of(city, parked)->dozing && city->sim.tick < 9 * TICKS_PER_SECOND)
        city_step(city, &(CityInput){{.throttle = INPUT_FULL_PEDAL}});
    streets_wait(city, 4);
    float pushed_to_m = along_m(city, parked, lane);
    assert_true(pushed_to_m > 33);
    assert_float_equal(streets_see(city, parked).center.z - lane_pose(lane, pushed_to_m).position.z,
                       height_m, 0.15);
}

TEST(cars_come_and_go_out_of_sight_from_the_pool) {
    enum { MOST_CARS = 200 };
    AUTO(city_free) City *city = streets_city((CityDef){.seed = 3, .traffic = USUAL_TRAFFIC});
    streets_join_driving(city, lane_pose(streets_straight(), 10));
    city_step(city, &(CityInput){.request = {REQUEST_AUTOPILOT, .amount = 2}});
    streets_wait(city, 2);
    const Traffic *traffic = city->traffic;
    int first_births = traffic->births, first_allocations = allocations;
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
        Sighting before[MOST_CARS];
        int count = traffic->table->count, births = traffic->births;
        for (int row = 0; row < count; row++)
            before[row] = streets_see(city, traffic->table->entities[row]);
        streets_wait(city, TICK_S / 2);
        assert_true(traffic->births <= births + 1);
        for (int row = 0; row < count; row++)
            assert_true(town_car_exists(city, before[row].entity) ||
                        city_distance_to_players_m(city, before[row].center) > 100);
        Sighting last = streets_see(city, traffic->table->entities[traffic->table->count - 1]);
        if (last.serial >= births)
            assert_false(city_in_sight(city, vec3_step(last.center, VEC3_UP, -1), CAR_SIGHT_M - 2));
    }
    assert_true(traffic->births > first_births + 20);
    /* Bullet borrows one block in each step to sort its pairs, and a few for each new hull. */
    assert_true(allocations - first_allocations <=
                30 * TICKS_PER_SECOND + 3 * (traffic->births - first_births));
    assert_in_range(traffic_counts(city).driving, USUAL_TRAFFIC - 8, USUAL_TRAFFIC);
}

TEST(cars_are_drawn_by_their_probability) {
    enum { DRAWS = 1500 };
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    AssetList cars = assets_of_kind(city->sim.assets, &CAR_KIND);
    float total = 0, drawn[64] = {0};
    for (int i = 0; i < cars.count; i++)
        total += ((const Car *)cars.items[i])->probability;
    for (int i = 0; i < DRAWS; i++) {
        Entity car = town_car_spawn(city, &(TownCarDef){.pose = lane_pose(streets_straight(), 9)});
        drawn[vehicle_car(world_state(city->sim.world, car, VEHICLE))->asset.index -
              cars.items[0]->index]++;
        town_car_remove(city, car);
    }
    for (int i = 0; i < cars.count; i++)
        assert_float_equal(drawn[i] / DRAWS, ((const Car *)cars.items[i])->probability / total,
                           0.03);
}

TEST(sixteen_players_apart_all_have_traffic) {
    const Town *town = streets_town();
    AUTO(city_free)
    City *city =
        streets_city((CityDef){.players = MAX_PLAYERS, .traffic = USUAL_TRAFFIC, .unseen = true});
    for (int player = 0; player < MAX_PLAYERS; player++)
        city_join(city, player, town->places[player % town->place_count].door);
    streets_wait(city, 8);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        Entity near[MAX_NEIGHBOURS];
        int count = town_cars_near(city, city->players[player].position, 260, near, MAX_NEIGHBOURS),
            driving = 0;
        for (int i = 0; i < count; i++)
            driving += town_car_hands(city, near[i]) == HANDS_AI;
        if (driving < 4)
            fail_msg("the player at %s has %d cars about",
                     town->places[player % town->place_count].name, driving);
    }
    assert_true(traffic_counts(city).driving <= 4 * USUAL_TRAFFIC);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_at_red_and_goes_at_green),
        cmocka_unit_test(a_player_who_runs_a_red_light_is_reported),
        cmocka_unit_test(a_player_at_the_lights_has_time_to_move_off),
        cmocka_unit_test(nobody_pulls_out_round_a_player_as_the_lights_change),
        cmocka_unit_test(a_queue_gets_by_a_player_who_stays_at_the_lights_in_traffic),
        cmocka_unit_test(a_player_who_gives_way_is_passed_only_after_a_while),
        cmocka_unit_test(passes_a_stopped_car_once_the_other_lane_is_clear),
        cmocka_unit_test(turns_round_where_the_whole_street_is_blocked),
        cmocka_unit_test(brakes_for_someone_in_the_road),
        cmocka_unit_test(a_car_on_its_roof_counts_as_stuck),
        cmocka_unit_test(a_car_under_the_ground_is_counted),
        cmocka_unit_test(a_rammed_driver_gives_chase_and_then_drives_on),
        cmocka_unit_test(a_raging_driver_gives_one_shove_and_drives_on),
        cmocka_unit_test(a_parked_car_dozes_until_it_is_hit),
        cmocka_unit_test(cars_come_and_go_out_of_sight_from_the_pool),
        cmocka_unit_test(cars_are_drawn_by_their_probability),
        cmocka_unit_test(sixteen_players_apart_all_have_traffic),
    };
    return cmocka_run_group_tests(tests, streets_load, streets_unload);
}
