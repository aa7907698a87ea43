/* What of the career needs no city: the bidding, prices, and how parts change a car's driving. */
#include "common/memory.h"
#include "game/engine/random.h"
#include "game/sim/city/career/bidding.h"
#include "game/sim/city/career/car_record.h"
#include "game/sim/dyno/dyno_pad.h"
#include "game/sim/units.h"
#include "tests/support/scene.h"
#include "tests/support/unit.h"

static Assets *assets;

static void hear_rivals(Bidding *bidding) {
    for (int turns = 0; bidding->turn > 0; turns++) {
        assert_true(turns < MAX_BIDDERS);
        bidding_hear_rival(bidding);
    }
}

TEST(keen_rivals_raise_and_a_match_closes_the_bidding) {
    Bidding bidding = bidding_open(100, (int[]){5000, 2000, 300, 2000}, 4);
    hear_rivals(&bidding);
    assert_int_equal(bidding.stake, 300);
    assert_false(bidding_hear_player(&bidding, 200));
    assert_false(bidding_hear_player(&bidding, 5001));
    assert_true(bidding_hear_player(&bidding, 300));
    hear_rivals(&bidding);
    assert_int_equal(bidding.turn, BIDDING_CLOSED);
    assert_int_equal(bidding_pot(&bidding), 1200);
}

TEST(a_raise_that_nobody_can_follow_is_cut_to_the_boldest_limit) {
    Bidding bidding = bidding_open(100, (int[]){5000, 100, 700, 400}, 4);
    hear_rivals(&bidding);
    assert_true(bidding_hear_player(&bidding, 5000));
    hear_rivals(&bidding);
    assert_int_equal(bidding.bidders[1].said, SAID_FOLD);
    assert_int_equal(bidding.bidders[2].said, SAID_ALL_IN);
    assert_int_equal(bidding_pot(&bidding), 1400);
}

TEST(any_bidding_ends_in_a_race_that_everyone_in_it_can_afford) {
    Random random = {7};
    for (int round = 0; round < 5000; round++) {
        int limits[MAX_BIDDERS], count = 2 + (int)(random_next(&random) % MAX_RIVALS);
        for (int i = 0; i < count; i++)
            limits[i] = 100 + (int)(random_next(&random) % 1500);
        Bidding bidding = bidding_open(100, limits, count);
        for (int bids = 0; hear_rivals(&bidding), bidding.turn == 0; bids++) {
            assert_true(bids <= MAX_PLAYER_RAISES);
            int room = bidding_most(&bidding) - bidding.stake;
            int raise = random_next(&random) % 3 ? (int)(random_next(&random) % (room + 1)) : 0;
            assert_true(bidding_hear_player(&bidding, bidding.stake + raise));
        }
        int racing = 0;
        for (int i = 0; i < count; i++) {
            if (bidding.bidders[i].said == SAID_FOLD)
                continue;
            racing++;
            assert_int_equal(bidding.bidders[i].bid, bidding.stake);
            assert_in_range(bidding.stake, 100, limits[i]);
        }
        assert_true(racing >= 2);
    }
}

TEST(rivals_risk_more_against_a_slower_car_and_less_after_defeats) {
    Rival rival = {.purse = 4000, .confidence = 0.5f};
    assert_int_equal(rival_limit(&rival, 100, 1, 0), 2000);
    assert_int_equal(rival_limit(&rival, 100, 2, 0), 4000);
    assert_int_equal(rival_limit(&rival, 100, 0.5f, 0), 500);
    assert_int_equal(rival_limit(&rival, 100, 1, 4), 1000);
    assert_int_equal(rival_limit(&rival, 100, 0.01f, 0), 100);
}

static CarRecord car_with(const char *car, const char *part_name) {
    CarRecord record = car_record_new(assets_find(assets, &CAR_KIND, car));
    const CarPart *part = assets_find(assets, &CAR_PART_KIND, part_name);
    const Model *model = car_model(car_record_car(&record, assets));
    for (int i = 0; part && i < model->sockets.count; i++)
        if (part_fits(part, &model->sockets.items[i]))
            assert_true(car_record_fit(&record, assets, &model->sockets.items[i], part));
    assert_true(!part_name[0] || record.parts[0].part[0]);
    return record;
}

typedef struct {
    float from_mps, seconds;
    Input input;
} Manoeuvre;

static Vec3 velocity_after(const char *car, const char *part, Manoeuvre manoeuvre) {
    CarRecord record = car_with(car, part);
    AUTO(dyno_pad_free) DynoPad *pad = dyno_pad_new(car_record_car(&record, assets), NULL);
    pad->vehicle.physics = car_record_physics(&record, assets);
    dyno_pad_launch(pad, manoeuvre.from_mps);
    for (int tick = 0; (float)tick * TICK_S < manoeuvre.seconds; tick++)
        dyno_pad_step(pad, manoeuvre.input);
    return pad->chassis.motion.velocity_mps;
}

static float turn_rad(const char *part) {
    Vec3 velocity = velocity_after("pip", part, (Manoeuvre){42, 2, {INPUT_FULL_STEER, 100}});
    return atan2f(velocity.x, -velocity.y);
}

static float speed_mps(const char *part, Manoeuvre manoeuvre) {
    return vec3_length(velocity_after("button", part, manoeuvre));
}

TEST(wings_corner_harder_and_cost_top_speed) {
    assert_true(turn_rad("street_wing") > 1.08f * turn_rad(""));
    assert_true(turn_rad("double_wing") > 1.08f * turn_rad("street_wing"));
    Manoeuvre flat_out = {48, 25, {0, INPUT_FULL_PEDAL}};
    assert_true(speed_mps("double_wing", flat_out) < speed_mps("", flat_out) - 2);
    assert_true(speed_mps("roof_fin", flat_out) > speed_mps("", flat_out) + 1);
}

TEST(rockets_push_harder_and_a_tank_lasts_longer) {
    Manoeuvre dash = {15, 2.5f, {0, INPUT_FULL_PEDAL, 0, BUTTON_NITRO}}, run = dash, dry = dash;
    run.seconds = 7;
    dry.input.buttons = 0;
    assert_true(speed_mps("nitro_rockets", dash) > speed_mps("", dash) + 3);
    assert_true(speed_mps("nitro_tank", run) > speed_mps("", run) + 3);
    assert_float_equal(speed_mps("nitro_bottles", dry), speed_mps("", dry), 0.01);
}

TEST(every_shipped_car_takes_a_spoiler_and_nitro) {
    AssetList cars = assets_of_kind(assets, &CAR_KIND);
    for (int i = 0; i < cars.count; i++) {
        car_with(cars.items[i]->name, "splitter");
        car_with(cars.items[i]->name, "nitro_bottles");
    }
}

TEST(prices_follow_the_condition) {
    CarRecord record = car_with("pip", "splitter");
    assert_int_equal(car_record_resale_price(&record, assets), 32200 + 900);
    assert_int_equal(car_record_repair_price(&record, assets), 0);
    record.damage.health = 0;
    assert_int_equal(car_record_resale_price(&record, assets), 23000 + 900);
    assert_int_equal(car_record_repair_price(&record, assets), 2300);
    record.found = true;
    assert_int_equal(car_record_resale_price(&record, assets), 0);
    assert_string_equal(money_text(-1002003).text, "-$1,002,003");
    assert_string_equal(money_text(1000000).text, "$1,000,000");
}

int main(void) {
    assets = scene_assets(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keen_rivals_raise_and_a_match_closes_the_bidding),
        cmocka_unit_test(a_raise_that_nobody_can_follow_is_cut_to_the_boldest_limit),
        cmocka_unit_test(any_bidding_ends_in_a_race_that_everyone_in_it_can_afford),
        cmocka_unit_test(rivals_risk_more_against_a_slower_car_and_less_after_defeats),
        cmocka_unit_test(wings_corner_harder_and_cost_top_speed),
        cmocka_unit_test(rockets_push_harder_and_a_tank_lasts_longer),
        cmocka_unit_test(every_shipped_car_takes_a_spoiler_and_nitro),
        cmocka_unit_test(prices_follow_the_condition),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    assets_free(&assets);
    return failed;
}
