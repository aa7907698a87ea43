#include "tests/support/unit.h"

#include "game/sim/city/career/career.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/traffic/errand.h"
#include "game/sim/city/traffic/traffic.h"
#include "tests/support/allocations.h"
#include "tests/unit/scripts/street.h"

static Pose road_at(const Street *street, const char *name) {
    const Town *town = street->city->town;
    const Place *place = town_find_place(town, name);
    return lane_pose(&town->lanes[place->kerb.lane], place->kerb.along_m);
}

static Entity join_in_car(Street *street, int player, Pose pose) {
    City *city = street->city;
    const Car *model = assets_find(street->assets, &CAR_KIND, "comet");
    Entity car = town_car_spawn(city, &(TownCarDef){model, pose});
    city_join(city, player, pose);
    assert_true(person_place_in_seat(city, city->players[player].person, (CarSeat){car}));
    return car;
}

static Entity park_patrol(Street *street, Pose pose) {
    City *city = street->city;
    Entity car = town_car_spawn(city, &(TownCarDef){town_car_of_type(city, "police"), pose,
                                                    KEEP_SCRIPT, .hands = HANDS_AI});
    errand_give(city, car, &(Errand){ERRAND_NONE});
    return car;
}

static void offend(Street *street, CityEventKind kind) {
    city_tell(street->city, &(CityEvent){kind, 0});
    street_step(street, 0.2f);
}

TEST(an_offence_counts_only_in_a_patrol_s_line_of_sight) {
    Street street;
    street_open(&street, NULL, (CityDef){.police = true});
    Pose indoors = street_spot(&street, "police_station.cell");
    Pose outdoors = street_spot(&street, "police_station.release");
    Pose road = road_at(&street, "police_station");
    road.position = pose_to_world(road, (Vec3){0, 18});
    assert_true(vec3_distance(road.position, indoors.position) < 49);
    city_join(street.city, 0, outdoors);
    offend(&street, EVENT_KNOCKED_OVER);
    assert_int_equal(police_stars(street.city, 0), 0);
    park_patrol(&street, road);
    person_place(street.city, street.city->players[0].person, indoors);
    offend(&street, EVENT_KNOCKED_OVER);
    assert_int_equal(police_stars(street.city, 0), 0);
    person_place(street.city, street.city->players[0].person, outdoors);
    offend(&street, EVENT_KNOCKED_OVER);
    assert_int_equal(police_stars(street.city, 0), 1);
    street_close(&street);
}

TEST(each_offence_adds_its_stars_once) {
    static const struct {
        CityEventKind event;
        const char *offence;
        int stars;
    } STEPS[] = {
        {EVENT_RAN_RED_LIGHT, "red_light", 0},
        {EVENT_BROKE_PROP, "wrecking", 1},
        {EVENT_RAMMED, "ramming", 2},
        {EVENT_TOOK_CAR, "taking_a_car", 3},
        {EVENT_KNOCKED_OVER, "knocking_over", 4},
    };
    Street street;
    street_open(&street, NULL, (CityDef){.police = true});
    city_join(street.city, 0, street_spot(&street, "town_hall.door"));
    park_patrol(&street, road_at(&street, "town_hall"));
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        offend(&street, STEPS[i].event);
        offend(&street, STEPS[i].event);
        assert_int_equal(street_count(&street, EVENT_OFFENCE, STEPS[i].offence), 1);
        assert_int_equal(police_stars(street.city, 0), STEPS[i].stars);
    }
    street_close(&street);
}

TEST(speeding_past_a_patrol_is_a_warning) {
    Street street;
    street_open(&street, NULL, (CityDef){.police = true});
    const Lane *lane = street.city->town->lanes;
    /* The longest straight street. */
    float longest_m = 0;
    for (int i = 0; i < street.city->town->lane_count; i++) {
        const Lane *other = &street.city->town->lanes[i];
        float span_m = vec3_distance(other->points[0], other->points[other->point_count - 1]);
        if (other->limit_mps < 15 && span_m > other->length_m - 0.01f && span_m > longest_m) {
            lane = other;
            longest_m = span_m;
        }
    }
    Pose end = lane_pose(lane, lane->length_m);
    join_in_car(&street, 0, lane_pose(lane, 0));
    park_patrol(&street, (Pose){pose_to_world(end, (Vec3){lane->width_m}), end.rotation});
    street.inputs[0].drive.throttle = INPUT_FULL_PEDAL;
    assert_string_equal(street_await(&street, EVENT_OFFENCE, 0, 12).name, "speeding");
    assert_int_equal(police_stars(street.city, 0), 0);
    street_close(&street);
}

static int sirens_within(const Street *street, int player, float radius_m) {
    Entity near[32];
    int count = town_cars_near(street->city, street->city->players[player].position, radius_m, near,
                               COUNT_OF(near));
    int sirens = 0;
    for (int i = 0; i < count; i++)
        sirens += police_siren_is_on(street->city, near[i]);
    return sirens;
}

TEST(chasers_box_a_car_in_and_allocate_nothing) {
    Street street;
    const char *PATIENT = "{'extends': 'kerbside', 'cornered_s': 60, 'radio_s': 60}";
    street_open(&street, (ExtraFile[]){{"police", "kerbside", PATIENT}, {0}},
                (CityDef){.police = true});
    join_in_car(&street, 0, road_at(&street, "town_hall"));
    police_alarm(street.city, 0, 2);
    street_step(&street, 1);
    int before = allocations, tick = 0;
    for (; tick < 60 * TICKS_PER_SECOND && sirens_within(&street, 0, 10) < 3; tick++)
        city_step(street.city, street.inputs);
    assert_int_equal(sirens_within(&street, 0, 10), 3);
    /* Bullet sorts its pairs in a buffer of its own, once a tick. */
    assert_true(allocations - before <= tick);
    street_close(&street);
}

TEST(chasers_come_up_the_hairpins_to_a_car_that_stands_at_the_top) {
    for (int seed = 1; seed <= 2; seed++) {
        Street street;
        street_open(&street, NULL, (CityDef){.police = true, .seed = seed});
        join_in_car(&street, 0, street_spot(&street, "observatory"));
        police_alarm(street.city, 0, 2);
        street_await(&street, EVENT_ARRESTED, 0, 60);
        street_close(&street);
    }
}

TEST(sixteen_players_have_cases_of_their_own) {
    Street street;
    street_open(&street, NULL, (CityDef){.police = true, .players = MAX_PLAYERS});
    const Town *town = street.city->town;
    for (int player = 0; player < MAX_PLAYERS; player++)
        join_in_car(&street, player, road_at(&street, town->places[MAX_PLAYERS - 1 - player].name));
    police_alarm(street.city, 3, 1);
    police_alarm(street.city, 15, 1);
    for (int s = 0; s < 60 && !(police_have(street.city, 3) && police_have(street.city, 15)); s++)
        street_step(&street, 1);
    for (int player = 0; player < MAX_PLAYERS; player++)
        assert_int_equal(police_have(street.city, player), player == 3 || player == 15);
    street_press(&street, 15, KEY_SKIP);
    assert_true(police_have(street.city, 3) && !police_have(street.city, 15));
    street_assert_in_control(&street, 15);
    assert_true(sirens_within(&street, 3, 30) > 0);
    city_leave(street.city, 3);
    city_join(street.city, 3, road_at(&street, town->places[12].name));
    assert_int_equal(police_stars(street.city, 3) + sirens_within(&street, 3, 30), 0);
    street_close(&street);
}

static void arrest_at_home(Street *street) {
    street_open(street, NULL, (CityDef){.police = true, .career = true});
    police_alarm(street->city, 0, 2);
    street_await(street, EVENT_ARRESTED, 0, 60);
    street->inputs[0].walk_x = INPUT_FULL_STEER;
    street_step(street, 3);
    assert_true(vec3_length(street->city->players[0].velocity_mps) < 0.1f);
    street->inputs[0].walk_x = 0;
}

TEST(an_arrest_that_cannot_go_on_lets_the_player_go) {
    Street street;
    arrest_at_home(&street);
    int money = career_money(street.city);
    Entity near[32];
    int count = town_cars_near(street.city, street.city->players[0].position, 200, near, 32);
    for (int i = 0; i < count; i++)
        if (police_siren_is_on(street.city, near[i]))
            town_car_remove(street.city, near[i]);
    street_await(&street, EVENT_RELEASED, 0, 30);
    assert_int_equal(street_count(&street, EVENT_SCENE, "let_off"), 1);
    assert_int_equal(career_money(street.city), money);
    street_assert_in_control(&street, 0);
    street_close(&street);
}

TEST(loading_a_save_made_under_arrest_ends_it_with_the_fine) {
    Street street;
    arrest_at_home(&street);
    int money = career_money(street.city);
    street_reload(&street, NULL);
    street_await(&street, EVENT_RELEASED, 0, 1);
    assert_int_equal(career_money(street.city), money - 2 * 150);
    assert_int_equal(police_stars(street.city, 0), 0);
    street_assert_in_control(&street, 0);
    street_close(&street);
}

TEST(the_car_of_an_officer_who_makes_an_arrest_on_foot_stays_empty) {
    Street street;
    arrest_at_home(&street);
    Entity near[32];
    int count = town_cars_near(street.city, street.city->players[0].position, 200, near, 32);
    int empty = 0;
    for (int i = 0; i < count; i++) {
        if (!police_siren_is_on(street.city, near[i]) || car_has_people(street.city, near[i]))
            continue;
        assert_int_equal(town_car_hands(street.city, near[i]), HANDS_NOBODY);
        empty++;
    }
    assert_true(empty > 0);
    street_close(&street);
}

TEST(a_taxi_waits_while_its_fare_is_arrested) {
    Street street;
    street_open(&street, NULL, (CityDef){.police = true, .career = true});
    City *city = street.city;
    const Player *player = &city->players[0];
    street.inputs[0].request.kind = REQUEST_TAXI;
    street_await(&street, EVENT_TAXI_CAME, 0, 120);
    assert_true(
        person_place_in_seat(city, player->person, (CarSeat){taxi_of(city, 0), SEAT_PASSENGER}));
    police_alarm(city, 0, 2);
    street_await(&street, EVENT_ARRESTED, 0, 60);
    Vec3 arrested_at = player->position;
    street.inputs[0].request =
        (CityRequest){REQUEST_WAYPOINT, .at = street_spot(&street, "quarry").position};
    street_await(&street, EVENT_GOT_OUT, 0, 50);
    assert_true(vec3_distance(player->position, arrested_at) < 3);
    street_close(&street);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offence_counts_only_in_a_patrol_s_line_of_sight),
        cmocka_unit_test(each_offence_adds_its_stars_once),
        cmocka_unit_test(speeding_past_a_patrol_is_a_warning),
        cmocka_unit_test(chasers_box_a_car_in_and_allocate_nothing),
        cmocka_unit_test(chasers_come_up_the_hairpins_to_a_car_that_stands_at_the_top),
        cmocka_unit_test(sixteen_players_have_cases_of_their_own),
        cmocka_unit_test(an_arrest_that_cannot_go_on_lets_the_player_go),
        cmocka_unit_test(loading_a_save_made_under_arrest_ends_it_with_the_fine),
        cmocka_unit_test(the_car_of_an_officer_who_makes_an_arrest_on_foot_stays_empty),
        cmocka_unit_test(a_taxi_waits_while_its_fare_is_arrested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
