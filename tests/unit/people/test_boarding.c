/* Taking cars, riding in them and getting out. */
#include "game/sim/city/people/guide.h"
#include "game/sim/city/people/on_foot.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/components/body.h"
#include "tests/unit/people/street.h"

static Flap *flap_of(const City *city, Entity car, FlapName name) {
    return &((Vehicle *)world_state(city->sim.world, car, VEHICLE))->damage.flaps[name];
}

static Vec3 in_frame_of(const City *city, Entity car, Entity person) {
    return pose_to_local(car_pose(city, car), place_of(city, person));
}

static void stand_by(City *city, Entity car, Vec3 local) {
    person_place(city, hero_of(city),
                 (Pose){pose_to_world(car_pose(city, car), local), QUAT_IDENTITY});
}

typedef struct {
    float widest_rad[2];
    int events[EVENT_KIND_COUNT];
} Watched;

static Watched press_door_key(City *city, Entity car, float seconds) {
    Watched watched = {0};
    for (int tick = 0; tick < TICKS(seconds); tick++) {
        street_press(city, tick == 0 ? KEY_DOOR : 0);
        for (int door = 0; door < 2; door++)
            watched.widest_rad[door] =
                maxf(watched.widest_rad[door], flap_of(city, car, door)->angle_rad);
        for (int i = 0; i < city->heard.count; i++)
            watched.events[city->heard.items[i].kind]++;
    }
    return watched;
}

static void wall_beside(City *city, Entity car, float side) {
    Pose pose = car_pose(city, car);
    pose.position = pose_to_world(pose, (Vec3){side * 1.35f, 0, -1});
    street_build(city->sim.physics, pose, (Vec3){0.3f, 5, 5});
}

TEST(every_car_is_entered_from_its_far_side_driven_and_left) {
    AssetList cars = assets_of_kind(street_assets, &CAR_KIND);
    for (int i = 0; i < cars.count; i++) {
        AUTO(city_free) City *city = street_city((CityDef){0}, "home");
        Entity car = street_car(city, cars.items[i]->name, street_lane_pose("home", 0));
        stand_by(city, car, (Vec3){-2, 0, 0});
        Watched watched = press_door_key(city, car, 4.5f);
        assert_true(city->players[0].driving);
        assert_true(watched.widest_rad[FLAP_LEFT_DOOR] > 1);
        assert_true(watched.widest_rad[FLAP_RIGHT_DOOR] == 0);
        assert_true(flap_of(city, car, FLAP_LEFT_DOOR)->angle_rad == 0);
        assert_int_equal(watched.events[EVENT_GOT_IN], 1);
        assert_int_equal(watched.events[EVENT_TOOK_CAR], 0);

        street_play(city, (CityInput){.drive.throttle = INPUT_FULL_PEDAL}, 2);
        assert_true(car_speed_mps(city, car) > 4);
        street_press(city, KEY_DOOR);
        while (person_seat(city, hero_of(city)).car.generation && city->sim.tick < TICKS(15))
            street_play(city, (CityInput){.drive.throttle = INPUT_FULL_PEDAL}, 0);
        assert_true(car_speed_mps(city, car) < 2.1f);
        street_play(city, (CityInput){0}, 1.5f);
        assert_true(person_is_free(city, hero_of(city)));
        assert_true(in_frame_of(city, car, hero_of(city)).x > 1);
        assert_int_equal(town_car_hands(city, car), HANDS_NOBODY);
    }
}

TEST(the_driver_of_a_traffic_car_is_pulled_out_gets_up_and_leaves) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "pip", street_lane_pose("home", 0));
    town_car_set_hands(city, car, HANDS_AI);
    stand_by(city, car, (Vec3){3, 0, 0});
    Watched watched = press_door_key(city, car, 3.2f);
    assert_true(city->players[0].driving);
    assert_int_equal(watched.events[EVENT_TOOK_CAR], 1);
    const Person *driver = &city->crowd->people[1];
    Entity entity = driver->entity;
    assert_true(in_frame_of(city, car, entity).x > 1.5f);
    street_play(city, (CityInput){0}, 1.2f);
    assert_true(person_is_playing(city, entity, "cross"));
    street_play(city, (CityInput){0}, 12);
    assert_true(vec3_length(in_frame_of(city, car, entity)) > 5);
    person_place(city, hero_of(city), street_place("quarry")->door);
    street_play(city, (CityInput){0}, 0.2f);
    assert_false(person_exists(city, entity));
}

TEST(a_door_that_is_torn_off_stays_off_and_a_loose_one_stays_loose) {
    for (int32_t broken = FLAP_LOOSE; broken <= FLAP_TORN_OFF; broken++) {
        AUTO(city_free) City *city = street_city((CityDef){0}, "home");
        Entity car = street_car(city, "comet", street_lane_pose("home", 0));
        flap_of(city, car, FLAP_LEFT_DOOR)->state = broken;
        stand_by(city, car, (Vec3){2, 0, 0});
        Watched watched = press_door_key(city, car, 2);
        assert_true(city->players[0].driving);
        assert_int_equal(watched.widest_rad[FLAP_LEFT_DOOR] > 1, broken == FLAP_LOOSE);
        assert_int_equal(flap_of(city, car, FLAP_LEFT_DOOR)->state, broken);
    }
}

TEST(walls_send_one_through_the_other_door_and_then_the_roof) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "pip", street_lane_pose("home", 0));
    wall_beside(city, car, 1);
    stand_by(city, car, (Vec3){0, 4, 0});
    assert_true(press_door_key(city, car, 3.5f).widest_rad[FLAP_RIGHT_DOOR] > 1);
    assert_true(city->players[0].driving);
    assert_true(press_door_key(city, car, 1.5f).widest_rad[FLAP_LEFT_DOOR] == 0);
    assert_true(in_frame_of(city, car, hero_of(city)).x < -1.1f);

    press_door_key(city, car, 2);
    wall_beside(city, car, -1);
    press_door_key(city, car, 1.5f);
    assert_true(person_is_free(city, hero_of(city)));
    assert_true(place_of(city, hero_of(city)).z > street_lane_pose("home", 0).position.z + 1.1f);
    press_door_key(city, car, 3);
    assert_true(city->players[0].driving);
}

TEST(an_overturned_car_can_be_left) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose pose = street_lane_pose("home", 0);
    Entity car = street_car(city, "fare", pose);
    person_place_in_seat(city, hero_of(city), (CarSeat){car, SEAT_DRIVER});
    Quat over = quat_mul(pose.rotation, quat_around(VEC3_FORWARD, PI));
    body_place(city->sim.world, car, &(BodyMotion){{raised(pose.position, 1.5f), over}});
    street_play(city, (CityInput){0}, 0.5f);
    press_door_key(city, car, 2);
    assert_true(person_is_free(city, hero_of(city)));
    assert_float_equal(place_of(city, hero_of(city)).z, pose.position.z, 0.3);
}

TEST(getting_out_anywhere_in_town_never_ends_in_or_beyond_a_wall) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "pip", street_lane_pose("home", 0));
    for (int i = 0; i < 2 * street_town->place_count; i++) {
        /* Along the front of the building, with either side to it. */
        Pose pose = street_town->places[i / 2].door;
        pose.position = pose_to_world(pose, (Vec3){0, 0.3f, 0});
        pose.rotation = quat_mul(pose.rotation, quat_around(VEC3_UP, i % 2 ? PI / 2 : -PI / 2));
        town_car_place(city, car, pose);
        assert_true(person_place_in_seat(city, hero_of(city), (CarSeat){car, SEAT_DRIVER}));
        street_play(city, (CityInput){0}, 0.2f);
        press_door_key(city, car, 1.5f);
        Vec3 feet = place_of(city, hero_of(city));
        assert_true(person_is_free(city, hero_of(city)));
        assert_true(city_line_is_clear(city, raised(pose.position, 1), raised(feet, 1)));
        assert_true(walker_has_room(city->sim.physics, feet));
    }
}

TEST(passengers_have_seats_of_their_own_until_there_are_none) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "fare", street_lane_pose("home", 0));
    Order enter = {ORDER_ENTER, .target = car, .seat = SEAT_ANY_PASSENGER};
    for (int seat = SEAT_REAR_RIGHT; seat >= SEAT_DRIVER; seat--) {
        Entity fare = street_person(city, "passenger", street_lane_pose("home", 6).position);
        OrderOutcome outcome = street_carry_out(city, fare, enter, 12);
        assert_int_equal(outcome.state, seat == SEAT_DRIVER ? ORDER_FAILED : ORDER_DONE);
        assert_int_equal(entity_equal(seat_occupant(city, (CarSeat){car, seat}), fare),
                         seat != SEAT_DRIVER);
    }
    enter.seat = SEAT_PASSENGER;
    assert_failed(street_carry_out(city, hero_of(city), enter, 1), "the seat is taken");
    assert_int_equal(car_seat_count(city, street_car(city, "arrow", street_lane_pose("home", 12))),
                     2);
}

TEST(a_second_player_rides_with_the_first) {
    AUTO(city_free) City *city = street_city((CityDef){.players = 2}, "home");
    Entity car = street_car(city, "comet", street_place("home")->stop);
    person_place_in_seat(city, city->players[1].person, (CarSeat){car, SEAT_DRIVER});
    while (!city->players[0].car.generation && city->sim.tick < TICKS(20))
        street_play(city, guide_to_seat(city, 0, (CarSeat){car, SEAT_PASSENGER}), 0);
    assert_int_equal(person_seat(city, hero_of(city)).seat, SEAT_PASSENGER);
    assert_true(city->players[1].driving && !city->players[0].driving);
    city_leave(city, 1);
    assert_int_equal(town_car_hands(city, car), HANDS_NOBODY);
}

TEST(the_stick_calls_off_a_walk_to_the_door_and_restraint_locks_the_keys) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "comet", street_lane_pose("home", 0));
    stand_by(city, car, (Vec3){-3, 0, 0});
    press_door_key(city, car, 0.2f);
    street_play(city, (CityInput){.walk_x = 127}, 0.1f);
    street_play(city, (CityInput){0}, 4);
    assert_true(person_is_free(city, hero_of(city)));
    person_restrain(city, hero_of(city), true);
    Vec3 before = place_of(city, hero_of(city));
    street_play(city, (CityInput){.walk_y = 127, .keys = KEY_DOOR | KEY_JUMP}, 1);
    assert_true(vec3_distance(before, place_of(city, hero_of(city))) < 0.01f);
}

TEST(whoever_sat_in_a_car_that_is_gone_stands_where_it_was) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Pose pose = street_lane_pose("home", 0);
    Entity car = street_car(city, "comet", pose);
    Entity rider = person_spawn(city, &(PersonDef){.seat = {car, SEAT_PASSENGER}});
    assert_true(car_has_people(city, car));
    world_destroy(city->sim.world, car);
    street_play(city, (CityInput){0}, 1);
    assert_true(person_is_free(city, rider));
    assert_true(vec3_distance(place_of(city, rider), pose.position) < 1);
}

TEST(a_car_can_go_while_someone_is_about_to_get_out_or_in) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    Entity car = street_car(city, "comet", street_lane_pose("home", 0));
    Entity rider = person_spawn(city, &(PersonDef){.seat = {car, SEAT_PASSENGER}});
    stand_by(city, car, (Vec3){2, 0, 0});
    street_play(city, (CityInput){0}, 0.1f);
    assert_true(entity_equal(player_seat_in_reach(city, 0).car, car));
    person_order(city, rider, &(Order){ORDER_GET_OUT});
    town_car_remove(city, car);
    assert_false(player_seat_in_reach(city, 0).car.generation);
    street_play(city, (CityInput){0}, 0.1f);
    assert_done(person_outcome(city, rider));
    assert_true(person_is_free(city, rider));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_car_is_entered_from_its_far_side_driven_and_left),
        cmocka_unit_test(the_driver_of_a_traffic_car_is_pulled_out_gets_up_and_leaves),
        cmocka_unit_test(a_door_that_is_torn_off_stays_off_and_a_loose_one_stays_loose),
        cmocka_unit_test(walls_send_one_through_the_other_door_and_then_the_roof),
        cmocka_unit_test(an_overturned_car_can_be_left),
        cmocka_unit_test(getting_out_anywhere_in_town_never_ends_in_or_beyond_a_wall),
        cmocka_unit_test(passengers_have_seats_of_their_own_until_there_are_none),
        cmocka_unit_test(a_second_player_rides_with_the_first),
        cmocka_unit_test(the_stick_calls_off_a_walk_to_the_door_and_restraint_locks_the_keys),
        cmocka_unit_test(whoever_sat_in_a_car_that_is_gone_stands_where_it_was),
        cmocka_unit_test(a_car_can_go_while_someone_is_about_to_get_out_or_in),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
