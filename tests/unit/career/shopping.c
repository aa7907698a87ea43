/* The dealer, the workshop, the wrench and home. */
#include "common/text.h"
#include "game/sim/components/look.h"
#include "tests/unit/career/life.h"

static int count_shown(const City *city, const char *model) {
    int count = 0;
    for (Table *const *table = world_occupied_tables(city->sim.world); *table; table++) {
        const Look *looks = (*table)->columns[LOOK];
        for (int row = 0; looks && row < (*table)->count; row++)
            count += text_equal(looks[row].model.name, model);
    }
    return count;
}

static int socket_named(const char *car, const char *name) {
    const Model *model = car_model(assets_find(life_assets(), &CAR_KIND, car));
    for (int i = 0; i < model->sockets.count; i++)
        if (text_equal(model->sockets.items[i].name, name))
            return i;
    fail_msg("%s has no socket %s", car, name);
    return -1;
}

TEST(a_new_player_is_at_home_with_a_modest_car) {
    AUTO_CITY City *city = life_begin(NULL);
    const CareerStatus *career = life_career(city);
    assert_int_equal(career->money, 2500);
    assert_ptr_equal(career->place, life_place("home"));
    assert_string_equal(career->cars[0].record.car, "button");
    assert_null(career->cars[1].car);
    assert_int_equal(count_shown(city, "button") > 0, true);
}

TEST(cars_are_bought_and_sold_at_the_dealer_alone) {
    AUTO_CITY City *city = life_begin(NULL);
    assert_says(life_ask(city, REQUEST_BUY_CAR, "pip", 0), "at the dealer");
    life_take_car(city, 0, life_place("dealer")->stop);
    assert_says(life_ask(city, REQUEST_BUY_CAR, "pip", 0), "costs $46,000, and you have $2,500");
    assert_says(life_ask(city, REQUEST_BUY_CAR, "tank", 0), "no such car");
    assert_says(life_ask(city, REQUEST_SELL_CAR, "", 0), "only car");
    assert_says(life_ask(city, REQUEST_SELL_CAR, "", -1), "no such car");
    career_pay(city, 50000, "Luck");
    assert_says(life_ask(city, REQUEST_BUY_CAR, "pip", 0), "on the forecourt");
    assert_int_equal(career_money(city), 6500);

    Entity sold = city->players[0].car;
    life_ask(city, REQUEST_SELL_CAR, "", 0);
    life_wait(city, 0.1f);
    assert_int_equal(career_money(city), 6500 + 9800);
    assert_false(town_car_exists(city, sold));
    assert_false(life_status(city)->in_car);
    assert_says(life_ask(city, REQUEST_SELL_CAR, "", 0), "no such car");

    career_pay(city, 1000000, "Luck");
    for (int i = 1; i < MAX_OWNED_CARS; i++)
        life_ask(city, REQUEST_BUY_CAR, "button", 0);
    assert_says(life_ask(city, REQUEST_BUY_CAR, "button", 0), "garage is full");
    assert_int_equal(career_money(city), 1016300 - 5 * 14000);
}

TEST(the_workshop_mends_and_paints) {
    AUTO_CITY City *city = life_begin(NULL);
    life_stand(city, life_place("workshop")->door);
    assert_says(life_ask(city, REQUEST_REPAIR, "", 0), "Bring a car");
    Entity car = life_take_car(city, 0, life_place("workshop")->stop);
    assert_says(life_ask(city, REQUEST_REPAIR, "", 0), "nothing to mend");
    vehicle_of(city, car)->damage = (Damage){0.2f, {1}, {{FLAP_TORN_OFF}}};
    life_ask(city, REQUEST_REPAIR, "", 0);
    assert_int_equal(career_money(city), 2500 - 680);
    assert_float_equal(damage_condition(&vehicle_of(city, car)->damage), 1, 0);

    city_step(city, &(CityInput){.request = {REQUEST_REPAINT, "main", .at = {0.25f, NAN, 7}}});
    Color paint = ((const Look *)world_state(city->sim.world, car, LOOK))->main;
    assert_true(paint.r == 0.25f && paint.g == 0 && paint.b == 1);
    assert_int_equal(career_money(city), 2500 - 680 - 150);
}

TEST(the_wrench_fits_parts_that_show_and_takes_old_ones_in_exchange) {
    AUTO_CITY City *city = life_begin(NULL);
    Entity car = life_take_car(city, 0, life_place("workshop")->stop);
    int tail = socket_named("button", "spoiler"), sills = socket_named("button", "sills");
    CarPhysics plain = vehicle_of(city, car)->physics;
    assert_says(life_ask(city, REQUEST_FIT_PART, "nitro_bottles", tail), "does not fit");
    assert_says(life_ask(city, REQUEST_FIT_PART, "nitro_bottles", 99), "no such socket");
    assert_says(life_ask(city, REQUEST_FIT_PART, "double_wing", tail), "costs $9,000");
    life_ask(city, REQUEST_FIT_PART, "lip_spoiler", tail);
    life_ask(city, REQUEST_FIT_PART, "nitro_bottles", sills);
    assert_int_equal(career_money(city), 100);
    assert_int_equal(count_shown(city, "lip_spoiler"), 1);
    assert_int_equal(count_shown(city, "nitro_bottles"), 2);
    assert_true(vehicle_of(city, car)->physics.downforce_n_per_mps2 > plain.downforce_n_per_mps2);
    assert_float_equal(vehicle_of(city, car)->physics.nitro_s, plain.nitro_s + 2, 0);

    career_pay(city, 2250, "Luck");
    life_ask(city, REQUEST_FIT_PART, "street_wing", tail);
    assert_int_equal(career_money(city), 0);
    assert_int_equal(count_shown(city, "lip_spoiler"), 0);
    life_ask(city, REQUEST_REMOVE_PART, "", sills);
    assert_says(life_ask(city, REQUEST_REMOVE_PART, "", sills), "Nothing is fitted");
    assert_int_equal(career_money(city), 750);
    assert_int_equal(count_shown(city, "nitro_bottles"), 0);
}

TEST(a_car_stays_where_it_is_left_until_it_is_fetched) {
    AUTO_CITY City *city = life_begin(NULL);
    Entity car = life_take_car(city, 0, life_place("lighthouse")->stop);
    assert_says(life_ask(city, REQUEST_SLEEP, "", 22), "at home");
    life_stand(city, life_place("home")->door);
    assert_false(town_car_exists(city, car));
    Vec3 left_at = life_career(city)->cars[0].record.pose.position;
    assert_true(vec3_distance(left_at, life_place("lighthouse")->stop.position) < 0.5f);
    career_fine(city, 2460, "Bad luck");
    life_ask(city, REQUEST_FETCH_CAR, "", 0);
    assert_int_equal(career_money(city), 0);
    assert_false(life_career(city)->cars[0].record.out);
    life_ask(city, REQUEST_SLEEP, "", 22);
    assert_float_equal(city_hour(city), 22, 0.01);
}

TEST(a_car_from_the_street_is_kept_in_the_garage_but_fetches_nothing) {
    AUTO_CITY City *city = life_begin(NULL);
    Pose bay = place_find_mark(life_place("home"), "bay_3")->pose;
    Entity car =
        town_car_spawn(city, &(TownCarDef){assets_find(life_assets(), &CAR_KIND, "bison"), bay});
    life_sit(city, car, bay);
    assert_false(career_owns(city, car));
    life_stand(city, life_place("home")->door);
    assert_true(career_owns(city, car));
    life_reload(&city);
    assert_string_equal(life_career(city)->cars[1].record.car, "bison");
    life_stand(city, life_place("dealer")->door);
    life_ask(city, REQUEST_SELL_CAR, "", 1);
    assert_null(life_career(city)->cars[1].car);
    assert_int_equal(career_money(city), 2500);
}

/* Gives whether the car is then towed home, once the player has left it far behind. */
static bool is_towed_after_arrest(bool gets_back_in) {
    AUTO_CITY City *city = life_begin(NULL);
    Pose stop = life_place("police_station")->stop;
    life_take_car(city, 0, stop);
    career_note_arrest(city);
    if (gets_back_in) {
        for (int press = 0; press < 2; press++) {
            city_step(city, &(CityInput){.keys = KEY_DOOR});
            life_wait(city, 4);
            assert_int_equal(city->players[0].driving, press);
        }
    }
    life_stand(city, life_place("outfitter")->door);
    life_wait(city, 0.2f);
    return !life_career(city)->cars[0].record.out;
}

TEST(a_car_is_towed_home_after_an_arrest_unless_it_is_taken_back_first) {
    assert_true(is_towed_after_arrest(false));
    assert_false(is_towed_after_arrest(true));
}

TEST(a_taxi_that_is_coming_shows_on_the_map) {
    AUTO_CITY City *city = life_begin(NULL);
    size_t pins = life_status(city)->pins.count;
    life_ask(city, REQUEST_TAXI, "", 0);
    life_wait(city, 5);
    assert_int_equal(life_status(city)->pins.count, pins + 1);
    assert_string_equal(life_status(city)->pins.items[0].title, "Your taxi");
}

int test_shopping(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_player_is_at_home_with_a_modest_car),
        cmocka_unit_test(cars_are_bought_and_sold_at_the_dealer_alone),
        cmocka_unit_test(the_workshop_mends_and_paints),
        cmocka_unit_test(the_wrench_fits_parts_that_show_and_takes_old_ones_in_exchange),
        cmocka_unit_test(a_car_stays_where_it_is_left_until_it_is_fetched),
        cmocka_unit_test(a_car_is_towed_home_after_an_arrest_unless_it_is_taken_back_first),
        cmocka_unit_test(a_taxi_that_is_coming_shows_on_the_map),
        cmocka_unit_test(a_car_from_the_street_is_kept_in_the_garage_but_fetches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
