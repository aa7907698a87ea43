/* Each errand, driven with the real physics on the shipped town. */
#include "game/sim/city/people/guide.h"
#include "game/sim/components/transform.h"
#include "game/sim/course/course.h"
#include "game/sim/town/routes.h"
#include "tests/support/unit.h"
#include "tests/unit/traffic/streets.h"

static void assert_done(ErrandOutcome outcome) {
    assert_string_equal(outcome.reason, "");
    assert_int_equal(outcome.state, ERRAND_DONE);
}

static Pose kerb_pose(const Place *place) {
    return lane_pose(&streets_town()->lanes[place->kerb.lane], place->kerb.along_m);
}

static float health_of(const City *city, Entity car) {
    return ((const Vehicle *)world_state(city->sim.world, car, VEHICLE))->damage.health;
}

/* All at once, each from one place's yard to the next one's, in every kind of car. */
TEST(every_place_can_be_left_and_reached) {
    const Town *town = streets_town();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    AssetList cars = assets_of_kind(city->sim.assets, &CAR_KIND);
    Entity drivers[48];
    assert_true(town->place_count <= (int)COUNT_OF(drivers));
    for (int i = 0; i < town->place_count; i++) {
        drivers[i] = streets_spawn(city, cars.items[i % cars.count]->name, town->places[i].stop,
                                   HANDS_NOBODY);
        errand_give(city, drivers[i],
                    &(Errand){ERRAND_GO, i % 2 ? MANNER_HURRIED : MANNER_LAWFUL,
                              .place = &town->places[(i + 1) % town->place_count]});
    }
    for (int i = 0; i < town->place_count; i++) {
        const Place *goal = &town->places[(i + 1) % town->place_count];
        ErrandOutcome outcome = streets_finish(city, drivers[i], 600);
        float short_m = level_distance_m(streets_see(city, drivers[i]).center, goal->stop.position);
        if (outcome.state != ERRAND_DONE || short_m > 2.5f)
            fail_msg("from %s to %s: %.0f m short; %s", town->places[i].name, goal->name, short_m,
                     outcome.reason);
    }
    assert_int_equal(traffic_counts(city).rescues, 0);
}

TEST(lines_up_on_a_grid_from_either_direction) {
    const Lane *lane = streets_straight(), *oncoming = &streets_town()->lanes[lane->oncoming];
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Pose slots[] = {lane_pose(lane, 70), lane_pose(lane, 55)};
    slots[1].position = pose_to_world(slots[1], (Vec3){lane->width_m, 0, 0});
    Entity cars[] = {
        streets_spawn(city, "mule", lane_pose(lane, 5), HANDS_AI),
        streets_spawn(city, "arrow", lane_pose(oncoming, oncoming->length_m - 35), HANDS_AI)};
    for (int i = 0; i < 2; i++)
        errand_give(city, cars[i], &(Errand){ERRAND_LINE_UP, MANNER_HURRIED, .pose = slots[i]});
    for (int i = 0; i < 2; i++) {
        assert_done(streets_finish(city, cars[i], 120));
        Sighting seen = streets_see(city, cars[i]);
        assert_true(level_distance_m(seen.center, slots[i].position) < 1);
        assert_true(vec3_dot(seen.nose, pose_heading(slots[i])) > 0.98f);
    }
}

TEST(parks_in_the_garage) {
    const Place *home = town_find_place(streets_town(), "home");
    Pose bay = place_find_mark(home, "bay_2")->pose;
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity car = streets_spawn(city, "pip", kerb_pose(home), HANDS_AI);
    errand_give(city, car, &(Errand){ERRAND_LINE_UP, .place = home, .pose = bay});
    assert_done(streets_finish(city, car, 120));
    assert_true(level_distance_m(streets_see(city, car).center, bay.position) < 1.2f);
    errand_give(city, car, &(Errand){ERRAND_GO, .pose = lane_pose(streets_straight(), 30)});
    streets_wait(city, 40);
    assert_true(level_distance_m(streets_see(city, car).center, bay.position) > 60);
}

TEST(chasers_catch_up_and_box_a_car_in) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity quarry = streets_spawn(city, "pip", lane_pose(lane, 60), HANDS_NOBODY), chasers[3];
    for (int i = 0; i < 3; i++) {
        const ChaseSlot SLOTS[] = {SLOT_BEHIND, SLOT_LEFT, SLOT_AHEAD};
        chasers[i] = streets_spawn(city, "warden", lane_pose(lane, 4 + 9 * (float)i), HANDS_AI);
        errand_give(city, chasers[i], &(Errand){ERRAND_CHASE, .target = quarry, SLOTS[i]});
    }
    streets_wait(city, 25);
    Pose pose = lane_pose(lane, 60);
    Vec3 behind = pose_to_local(pose, streets_see(city, chasers[0]).center);
    Vec3 beside = pose_to_local(pose, streets_see(city, chasers[1]).center);
    Vec3 ahead = pose_to_local(pose, streets_see(city, chasers[2]).center);
    assert_true(behind.y > 3 && behind.y < 11);
    assert_true(beside.x > 1.5f && vec3_length(beside) < 7);
    assert_true(ahead.y < -3 && ahead.y > -12);
    assert_true(health_of(city, quarry) == 1);

    town_car_remove(city, quarry);
    assert_int_equal(streets_finish(city, chasers[0], 1).state, ERRAND_FAILED);
}

TEST(a_chaser_finds_a_car_across_town_and_stays_with_it) {
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity quarry = streets_spawn(city, "fare", lane_pose(streets_straight(), 30), HANDS_AI);
    Entity chaser = streets_spawn(city, "warden",
                                  town_find_place(city->town, "police_station")->stop, HANDS_AI);
    errand_give(city, chaser, &(Errand){ERRAND_CHASE, .target = quarry});
    streets_wait(city, 150);
    for (int i = 0; i < 30; i++) {
        streets_wait(city, 1);
        assert_true(level_distance_m(streets_see(city, chaser).center,
                                     streets_see(city, quarry).center) < 40);
    }
}

static float race_s(int level, int traffic) {
    AUTO(city_free) City *city = streets_city((CityDef){.traffic = traffic, .unseen = true});
    const Track *track = assets_find(city->sim.assets, &TRACK_KIND, "downtown_dash");
    AUTO(course_free) Course *course = course_in_town(track, city->town);
    Entity car = streets_join_driving(city, course_grid_slot(course, 0, 1));
    AUTO(chauffeur_free) Chauffeur *chauffeur = chauffeur_new(city->town);
    chauffeur_give(
        chauffeur, city,
        &(Errand){ERRAND_RACE, .seconds = 300, .course = course, .laps = 1, .level = level});
    while (chauffeur_outcome(chauffeur).state == ERRAND_RUNNING)
        city_step(city, &(CityInput){chauffeur_drive(chauffeur, city, car)});
    assert_done(chauffeur_outcome(chauffeur));
    assert_true(chauffeur_outcome(chauffeur).progress_m >= course->length_m);
    return (float)city->sim.tick * TICK_S;
}

TEST(a_better_racer_is_quicker_and_gets_through_traffic) {
    float expert_s = race_s(AI_EXPERT, 0);
    assert_true(race_s(AI_EASY, 0) > 1.1f * expert_s);
    assert_true(race_s(AI_EXPERT, USUAL_TRAFFIC) < 2 * expert_s);
}

TEST(keeps_to_a_ghost_in_place_and_time) {
    enum { POSES = 240 };
    const float EVERY_S = 0.25f;
    static TimedPose ghost[POSES];
    Pose start = lane_pose(streets_straight(), 10);
    AUTO(city_free) City *first = streets_city((CityDef){.seed = 4, .unseen = true});
    Entity car = streets_spawn(first, "comet", start, HANDS_AI);
    for (int i = 0; i < POSES; i++) {
        Pose pose = ((const Transform *)world_state(first->sim.world, car, TRANSFORM))->pose;
        ghost[i] = (TimedPose){(float)first->sim.tick * TICK_S, pose};
        streets_wait(first, EVERY_S);
    }
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    car = streets_spawn(city, "breeze", start, HANDS_AI);
    errand_give(city, car, &(Errand){ERRAND_GHOST, .ghost = ghost, .count = POSES});
    for (int i = 0; i < POSES - 12; i++) {
        float astray_m = level_distance_m(streets_see(city, car).center, ghost[i].pose.position);
        if (astray_m > 5)
            fail_msg("%.1f m from the ghost after %.1f s", astray_m, ghost[i].time_s);
        streets_wait(city, EVERY_S);
    }
    assert_done(streets_finish(city, car, 15));
}

TEST(follows_a_script_with_its_speeds_and_waits) {
    const Lane *lane = streets_straight(), *oncoming = &streets_town()->lanes[lane->oncoming];
    const DriveStep steps[] = {{lane_pose(lane, 40).position, 6, 4},
                               {lane_pose(lane, 70).position, 10},
                               {lane_pose(oncoming, oncoming->length_m - 30).position, 8}};
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity car = streets_spawn(city, "pip", lane_pose(lane, 10), HANDS_AI);
    errand_give(city, car, &(Errand){ERRAND_SCRIPT, .steps = steps, .count = COUNT_OF(steps)});
    streets_wait(city, 3);
    assert_float_equal(streets_speed_mps(city, car), 6, 0.5);
    streets_wait(city, 6);
    assert_true(streets_speed_mps(city, car) < 0.1f);
    assert_true(level_distance_m(streets_see(city, car).center, steps[0].at) < 1.5f);
    assert_done(streets_finish(city, car, 60));
    assert_true(level_distance_m(streets_see(city, car).center, steps[2].at) < 2);
}

TEST(pulls_over_to_the_right) {
    const Lane *lane = streets_straight();
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity car = streets_spawn(city, "button", lane_pose(lane, 5), HANDS_AI);
    streets_wait(city, 3);
    errand_give(city, car, &(Errand){ERRAND_PULL_OVER});
    assert_done(streets_finish(city, car, 15));
    assert_true(pose_to_local(lane_pose(lane, 0), streets_see(city, car).center).x < -0.4f);
    assert_true(streets_speed_mps(city, car) < 0.6f);
}

TEST(a_hurried_driver_gets_out_from_between_two_standing_cars) {
    const Lane *lane = streets_straight();
    Pose here = lane_pose(lane, 20);
    AUTO(city_free) City *city = streets_city((CityDef){.seed = 1, .unseen = true});
    Pose start = {pose_to_world(here, (Vec3){-1, 0, 0}), here.rotation};
    Pose ahead = {pose_to_world(here, (Vec3){-1, -9, 0}), here.rotation};
    Pose across = {pose_to_world(here, (Vec3){2, -5, 0}),
                   quat_mul(here.rotation, quat_around(VEC3_UP, -2.1f))};
    Entity car = streets_spawn(city, "warden", start, HANDS_AI);
    streets_spawn(city, "fare", ahead, HANDS_NOBODY);
    streets_spawn(city, "button", across, HANDS_NOBODY);
    errand_give(city, car, &(Errand){ERRAND_GO, MANNER_HURRIED, .pose = lane_pose(lane, 70)});
    assert_done(streets_finish(city, car, 50));
}

/* A level street on which going on, to a goal just behind, takes so much longer than turning. */
static const Lane *street_with_a_way_round(float least_s, float most_s) {
    const Town *town = streets_town();
    AUTO(router_free) Router *router = router_new(town);
    for (int i = 0; i < town->lane_count; i++) {
        const Lane *lane = &town->lanes[i];
        if (lane->junction != NO_JUNCTION || lane->oncoming == NO_LANE || lane->length_m < 120)
            continue;
        LanePlace goal = {lane->oncoming, town->lanes[lane->oncoming].length_m - 10};
        float round_s = router_drive(router, (LanePlace){i, 50}, goal, false).cost;
        if (round_s > least_s && round_s < most_s)
            return lane;
    }
    fail_msg("the town has no such street");
    return NULL;
}

/* Whether it keeps short of the street's end. It must arrive either way. */
static bool turns_in_the_road(const Lane *lane) {
    const Lane *oncoming = &streets_town()->lanes[lane->oncoming];
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity car = streets_spawn(city, "pip", lane_pose(lane, 20), HANDS_AI);
    errand_give(city, car, &(Errand){ERRAND_GO, .pose = lane_pose(lane, lane->length_m - 5)});
    streets_wait(city, 4);
    assert_true(streets_speed_mps(city, car) > 4);
    errand_give(city, car,
                &(Errand){ERRAND_GO, .pose = lane_pose(oncoming, oncoming->length_m - 10)});
    Pose start = lane_pose(lane, 0);
    float furthest_m = 0;
    for (int s = 0; s < 240 && errand_outcome(city, car).state == ERRAND_RUNNING; s++) {
        streets_wait(city, 1);
        furthest_m =
            maxf(furthest_m, level_distance_m(start.position, streets_see(city, car).center));
    }
    assert_done(errand_outcome(city, car));
    return furthest_m <
           level_distance_m(start.position, lane_pose(lane, lane->length_m - 10).position);
}

TEST(a_lawful_driver_under_way_turns_in_the_road_only_to_save_a_long_way_round) {
    assert_true(turns_in_the_road(street_with_a_way_round(100, INFINITY)));
    assert_false(turns_in_the_road(street_with_a_way_round(40, 70)));
}

TEST(errands_fail_with_a_reason) {
    AUTO(city_free) City *city = streets_city((CityDef){.unseen = true});
    Entity car = streets_spawn(city, "pip", lane_pose(streets_straight(), 5), HANDS_AI);
    errand_give(city, car, &(Errand){ERRAND_SCRIPT});
    assert_string_equal(errand_outcome(city, car).reason, "the script has no steps");
    errand_give(city, car,
                &(Errand){ERRAND_GO, .seconds = 1, .pose = lane_pose(streets_straight(), 75)});
    assert_string_equal(streets_finish(city, car, 2).reason, "it took too long");
    errand_give(city, car, &(Errand){ERRAND_CRUISE});
    town_car_set_hands(city, car, HANDS_NOBODY);
    assert_string_equal(errand_outcome(city, car).reason, "the driver has left the car");
    town_car_remove(city, car);
    assert_string_equal(errand_outcome(city, car).reason, "the car is gone");
}

TEST(a_chauffeur_drives_by_inputs_alone) {
    const Place *workshop = town_find_place(streets_town(), "workshop");
    AUTO(city_free) City *city = streets_city((CityDef){.traffic = 12, .unseen = true});
    Entity car = streets_join_driving(city, town_find_place(city->town, "home")->stop);
    AUTO(chauffeur_free) Chauffeur *chauffeur = chauffeur_new(city->town);
    chauffeur_give(chauffeur, city,
                   &(Errand){ERRAND_GO, MANNER_HURRIED, .seconds = 300, .place = workshop});
    Id before = city_state_hash(city);
    chauffeur_drive(chauffeur, city, car);
    assert_string_equal(city_state_hash(city).hex, before.hex);
    while (chauffeur_outcome(chauffeur).state == ERRAND_RUNNING)
        city_step(city, &(CityInput){chauffeur_drive(chauffeur, city, car)});
    assert_done(chauffeur_outcome(chauffeur));
    assert_true(level_distance_m(city->players[0].position, workshop->stop.position) < 3);
}

static const CityEvent *play_until(City *city, CityEventKind kind, float seconds,
                                   bool makes_for_cab) {
    for (int tick = 0; (float)tick * TICK_S < seconds; tick++) {
        CityInput input = makes_for_cab
                              ? guide_to_seat(city, 0, (CarSeat){taxi_of(city, 0), SEAT_REAR_RIGHT})
                              : (CityInput){0};
        city_step(city, &input);
        if (city_heard(city, kind, 0))
            return city_heard(city, kind, 0);
    }
    fail_msg("no %s within %.0f s", EVENT_NAMES[kind], seconds);
    return NULL;
}

/* Gives the fare. */
static float ride_a_taxi(bool skips, float *seconds) {
    AUTO(city_free) City *city = streets_city((CityDef){.seed = 2, .unseen = true});
    city_join(city, 0, town_find_place(city->town, "home")->door);
    Vec3 goal = kerb_pose(town_find_place(city->town, "town_hall")).position;
    city_step(city, &(CityInput){.request = {REQUEST_WAYPOINT, .at = goal}});
    city_step(city, &(CityInput){.request = {REQUEST_TAXI}});
    play_until(city, EVENT_TAXI_CAME, 120, false);
    play_until(city, EVENT_GOT_IN, 40, true);
    int boarded_tick = city->sim.tick;
    streets_wait(city, 3);
    city_step(city, &(CityInput){.keys = skips ? KEY_SKIP : 0});
    float fare = play_until(city, EVENT_TAXI_ARRIVED, 400, false)->amount;
    *seconds = (float)(city->sim.tick - boarded_tick) * TICK_S;
    streets_wait(city, 5);
    assert_true(person_is_free(city, city->players[0].person));
    assert_true(level_distance_m(city->players[0].position, goal) < 20);
    assert_int_equal(taxi_of(city, 0).generation, 0);
    return fare;
}

TEST(a_taxi_costs_the_same_when_the_ride_is_skipped) {
    float whole_s, skipped_s;
    float fare = ride_a_taxi(false, &whole_s);
    assert_true(fare > 30);
    assert_float_equal(ride_a_taxi(true, &skipped_s), fare, 0.2 * fare);
    assert_true(skipped_s < whole_s - 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_place_can_be_left_and_reached),
        cmocka_unit_test(lines_up_on_a_grid_from_either_direction),
        cmocka_unit_test(parks_in_the_garage),
        cmocka_unit_test(chasers_catch_up_and_box_a_car_in),
        cmocka_unit_test(a_chaser_finds_a_car_across_town_and_stays_with_it),
        cmocka_unit_test(a_better_racer_is_quicker_and_gets_through_traffic),
        cmocka_unit_test(keeps_to_a_ghost_in_place_and_time),
        cmocka_unit_test(follows_a_script_with_its_speeds_and_waits),
        cmocka_unit_test(pulls_over_to_the_right),
        cmocka_unit_test(a_hurried_driver_gets_out_from_between_two_standing_cars),
        cmocka_unit_test(a_lawful_driver_under_way_turns_in_the_road_only_to_save_a_long_way_round),
        cmocka_unit_test(errands_fail_with_a_reason),
        cmocka_unit_test(a_chauffeur_drives_by_inputs_alone),
        cmocka_unit_test(a_taxi_costs_the_same_when_the_ride_is_skipped),
    };
    return cmocka_run_group_tests(tests, streets_load, streets_unload);
}
