/* Cargo on trucks, and deliveries. */
#include "tests/unit/career/life.h"

static Entity take_load(City *city, const char *depot, int offer) {
    life_stand(city, life_place(depot)->door);
    assert_string_equal(life_ask(city, REQUEST_TAKE_DELIVERY, "", offer), "");
    Entity truck = delivery_truck(city);
    assert_true(town_car_exists(city, truck));
    life_wait(city, 0.5f);
    return truck;
}

static const Lane *level_straight(const Town *town) {
    const Lane *longest = NULL;
    for (const Lane *lane = town->lanes; lane != town->lanes + town->lane_count; lane++) {
        Vec3 span = vec3_sub(lane->points[lane->point_count - 1], lane->points[0]);
        bool straight = vec3_length(span) > lane->length_m - 0.05f && fabsf(span.z) < 0.2f;
        if (straight && (!longest || lane->length_m > longest->length_m))
            longest = lane;
    }
    assert_non_null(longest);
    return longest;
}

/* Gives how many pieces a full load of that cargo loses. */
static int spilled_by(const char *cargo, void (*drive)(City *city)) {
    AUTO_CITY City *city = life_begin(NULL);
    Pose start = lane_pose(level_straight(city->town), 10);
    Entity truck =
        town_car_spawn(city, &(TownCarDef){career_rules(life_assets())->truck.target, start});
    life_sit(city, truck, start);
    int loaded = cargo_load(city, truck, assets_find(life_assets(), &CARGO_KIND, cargo), 99);
    assert_int_equal(loaded, MAX_CARGO_PIECES);
    drive(city);
    return loaded - cargo_aboard(city, truck);
}

static void speed_up_and_brake(City *city) {
    life_drive(city, (Input){.throttle = INPUT_FULL_PEDAL}, 4);
    assert_true(vec3_length(city->players[0].velocity_mps) > 14);
    life_drive(city, (Input){.brake = INPUT_FULL_PEDAL}, 1.5f);
}

static void swerve(City *city) {
    life_drive(city, (Input){.throttle = INPUT_FULL_PEDAL}, 4);
    for (int swing = 0; swing < 4; swing++)
        life_drive(city,
                   (Input){swing % 2 ? INPUT_FULL_STEER : -INPUT_FULL_STEER, INPUT_FULL_PEDAL},
                   swing ? 1.2f : 0.6f);
    life_wait(city, 1);
}

TEST(a_load_bears_full_pedals_and_is_spilled_by_swerving) {
    const char *const STACKED[] = {"crates", "logs", "stone"};
    for (size_t i = 0; i < COUNT_OF(STACKED); i++) {
        assert_int_equal(spilled_by(STACKED[i], speed_up_and_brake), 0);
        assert_in_range(spilled_by(STACKED[i], swerve), 1, MAX_CARGO_PIECES);
    }
}

TEST(a_careful_driver_delivers_it_all_and_is_paid_what_was_offered) {
    AUTO_CITY City *city = life_begin(NULL);
    assert_says(life_ask(city, REQUEST_TAKE_DELIVERY, "", 0), "start at a depot");
    life_stand(city, life_place("market")->door);
    const CareerStatus *career = life_career(city);
    assert_int_equal(career->offer_count, DEPOT_OFFERS);
    int pick =
        delivery_distance_km(&career->offers[1]) < delivery_distance_km(&career->offers[2]) ? 1 : 2;
    DeliveryOrder order = career->offers[pick];
    Entity truck = take_load(city, "market", pick);
    assert_says(life_ask(city, REQUEST_TAKE_DELIVERY, "", 0), "Finish one job");
    assert_string_equal(life_status(city)->goal.text, "Get into the truck");
    life_sit(city, truck, order.from->stop);

    AUTO(chauffeur_free) Chauffeur *chauffeur = chauffeur_new(city->town);
    chauffeur_give(chauffeur, city, &(Errand){ERRAND_GO, .place = order.to});
    while (delivery_truck(city).generation && city->sim.tick < 400 * TICKS_PER_SECOND)
        city_step(city, &(CityInput){chauffeur_drive(chauffeur, city, truck)});
    const CityEvent *delivered = city_heard(city, EVENT_DELIVERED, CAREER_PLAYER);
    assert_non_null(delivered);
    assert_int_equal((int)delivered->amount, order.pieces);
    int pay = delivery_pay(career_rules(life_assets()), &order, order.pieces, false);
    assert_true(pay > 500);
    assert_int_equal(career_money(city), 2500 + pay);
}

TEST(pay_rises_with_distance_pieces_and_a_truck_of_ones_own) {
    const CareerRules *rules = career_rules(life_assets());
    Place from = {.stop.position = {0}}, to = {.stop.position = {1000}};
    DeliveryOrder order = {&from, &to, assets_find(life_assets(), &CARGO_KIND, "crates"), 8};
    assert_int_equal(delivery_pay(rules, &order, 8, true), 3800);
    assert_int_equal(delivery_pay(rules, &order, 8, false), 2660);
    assert_int_equal(delivery_pay(rules, &order, 5, true), 1900);
    to.stop.position.x = 2000;
    assert_int_equal(delivery_pay(rules, &order, 5, true), 3200);
}

TEST(a_delivery_is_saved_with_what_is_still_aboard) {
    AUTO_CITY City *city = life_begin(NULL);
    Entity truck = take_load(city, "sawmill", 1);
    DeliveryOrder order = life_career(city)->delivery;
    life_sit(city, truck, lane_pose(level_straight(city->town), 10));
    assert_int_equal(cargo_aboard(city, truck), order.pieces);
    cargo_load(city, truck, order.cargo, 3);
    life_reload(&city);
    life_wait(city, 1);
    assert_int_equal(life_career(city)->aboard, 3);
    assert_int_equal(life_career(city)->delivery.pieces, order.pieces);
    assert_ptr_equal(life_career(city)->delivery.to, order.to);
    assert_true(entity_equal(city->players[0].car, delivery_truck(city)));

    career_note_arrest(city);
    life_wait(city, TICK_S);
    assert_non_null(city_heard(city, EVENT_DELIVERY_FAILED, CAREER_PLAYER));
    assert_int_equal(career_money(city), 2500);
}

TEST(a_lent_truck_waits_in_the_yard_and_not_in_the_traffic) {
    const char *const DEPOTS[] = {"harbour_depot", "market", "sawmill", "quarry"};
    AUTO_CITY City *city = life_begin(NULL);
    for (size_t i = 0; i < COUNT_OF(DEPOTS); i++) {
        const Place *depot = life_place(DEPOTS[i]);
        life_take_car(city, 0, depot->stop);
        life_ask(city, REQUEST_TAKE_DELIVERY, "", 1);
        life_wait(city, 0.5f);
        const Goal *truck = &life_status(city)->goal;
        assert_true(truck->set);
        LanePlace road = town_nearest_lane(city->town, truck->at, (Vec3){0});
        Vec3 on_road = lane_pose(&city->town->lanes[road.lane], road.along_m).position;
        assert_true(vec3_distance(truck->at, on_road) > 8);
        life_ask(city, REQUEST_DROP_DELIVERY, "", 0);
    }
}

int test_hauling(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_bears_full_pedals_and_is_spilled_by_swerving),
        cmocka_unit_test(a_careful_driver_delivers_it_all_and_is_paid_what_was_offered),
        cmocka_unit_test(pay_rises_with_distance_pieces_and_a_truck_of_ones_own),
        cmocka_unit_test(a_delivery_is_saved_with_what_is_still_aboard),
        cmocka_unit_test(a_lent_truck_waits_in_the_yard_and_not_in_the_traffic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
