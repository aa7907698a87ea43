#include "tests/support/unit.h"

#include "game/sim/kart/pilot.h"
#include "tests/support/karting.h"
#include "tests/support/stage.h"

static const Input FLAT_OUT = {.throttle = INPUT_FULL_PEDAL};

/* With no input, the AI drives the first kart as well. */
static void run(Race *race, const Input *player, float seconds) {
    for (int tick = ticks_in(seconds); tick > 0; tick--)
        race_step(race, player);
}

static Kart *kart_of(Race *race, int number) {
    return karter_of(race, number).kart;
}

static const Pilot *pilot_of(const Race *race, int number) {
    return world_state(race->sim.world, race->cars[number], PILOT);
}

/* On the oval's straight, as if it had passed any gate on the way. */
static void place(Karting *karting, int number, float x, float y) {
    karting_place(karting, number, (Vec2){x, y}, 24);
    Karter karter = karter_of(karting->race, number);
    Pilot *pilot = world_state(karting->race->sim.world, karting->race->cars[number], PILOT);
    pilot->recovery = (Recovery){karter.racer->distance_m};
}

/* How far left the line runs at the place where the props below stand, 250 m past the start. */
static float line_at_props_m(void) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &(KartingDef){0});
    return course_at(karting.course, 250).line_offset_m;
}

static void open_with_prop(Karting *karting, const char *entity, float from_line_m) {
    float line_m = line_at_props_m();
    AUTO(buffer_free) Buffer prop = {0};
    buffer_printf(&prop, "{'entity': '%s', 'point': 2, 'offset_m': %f}", entity,
                  line_m - signf(line_m) * from_line_m);
    karting_open(karting, &(KartingDef){.props = buffer_text(&prop)});
    place(karting, 0, -350, line_m);
}

TEST(an_expert_times_its_start_and_a_beginner_does_not) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.track = "lagoon", {"pico", "pico"}, AI_EASY, .parts = ""});
    run(scene.race, NULL, 0.1f);
    assert_true(kart_of(scene.race, 0)->boost_ticks > 0 &&
                kart_of(scene.race, 1)->boost_ticks == 0);
}

TEST(it_leaves_its_line_for_a_crate_and_for_a_boost_pad) {
    const char *const PROPS[] = {"item_crate", "boost_pad"};
    const KartEvent EVENTS[] = {KART_GOT_ITEM, KART_BOOSTED};
    for (size_t i = 0; i < COUNT_OF(PROPS); i++) {
        AUTO(karting_close) Karting karting = {0};
        open_with_prop(&karting, PROPS[i], 5);
        run(karting.race, NULL, 4.5f);
        assert_true(karting_kart(&karting, 0)->event_ticks[EVENTS[i]] > 0);
    }
}

TEST(it_steers_round_a_mine_that_a_kart_going_straight_hits) {
    for (int by_ai = 0; by_ai < 2; by_ai++) {
        AUTO(karting_close) Karting karting = {0};
        open_with_prop(&karting, "mine", 0);
        run(karting.race, by_ai ? NULL : &FLAT_OUT, 5);
        assert_int_equal(karting_kart(&karting, 0)->tally.hits_taken, !by_ai);
    }
}

TEST(it_hops_oil_that_there_is_no_way_round) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting,
                 &(KartingDef){.props = "{'entity': 'oil_slick', 'point': 2, 'offset_m': "
                                        "-22, 'count': 23, 'step_m': 0, 'step_aside_m': 2}"});
    place(&karting, 0, -350, line_at_props_m());
    run(karting.race, NULL, 5);
    const Kart *kart = karting_kart(&karting, 0);
    assert_true(karting_position(&karting, 0).x > -245);
    assert_true(kart->event_ticks[KART_HOPPED] > 0 && kart->tally.hits_taken == 0);
}

/* The first kart goes straight on, and the second is an expert's. */
static void open_duel(Karting *karting, float ahead_m, float aside_m, const char *experts_item) {
    float line_m = line_at_props_m();
    karting_open(karting, &(KartingDef){.karts = 2});
    karting->race->setup.ai = AI_EXPERT;
    place(karting, 0, -350 + ahead_m, line_m - signf(line_m) * aside_m);
    place(karting, 1, -350, line_m);
    run(karting->race, &FLAT_OUT, 2.5f); /* for gaps, and a trail that a missile can follow */
    if (experts_item)
        karting_give(karting, 1, experts_item);
}

TEST(it_hits_a_kart_with_each_weapon_from_where_that_works) {
    const struct {
        const char *item;
        float ahead_m;
    } DUELS[] = {{"shot", 25}, {"shot", -10}, {"missile", 50}, {"bomb", 16},
                 {"horn", -3}, {"mine", -22}, {"oil", -22}};
    for (size_t i = 0; i < COUNT_OF(DUELS); i++) {
        AUTO(karting_close) Karting karting = {0};
        open_duel(&karting, DUELS[i].ahead_m, 0, DUELS[i].item);
        run(karting.race, &FLAT_OUT, 4);
        const KartTally *tally = &karting_kart(&karting, 1)->tally;
        if (tally->hits_dealt != 1 || tally->hits_taken != 0)
            fail_msg("%s at %g m: dealt %d, took %d", DUELS[i].item, DUELS[i].ahead_m,
                     tally->hits_dealt, tally->hits_taken);
    }
}

TEST(it_holds_its_fire_with_nobody_in_line) {
    const char *const ITEMS[] = {"shot", "bomb", "horn", "mine", "shield"};
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        AUTO(karting_close) Karting karting = {0};
        open_duel(&karting, 25, 15, ITEMS[i]);
        run(karting.race, &FLAT_OUT, 4);
        assert_int_equal(karting_kart(&karting, 1)->tally.items_used, 0);
    }
}

TEST(it_counters_a_missile_with_whatever_it_holds) {
    const char *const ITEMS[] = {NULL, "shield", "mine", "shot", "horn"};
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        AUTO(karting_close) Karting karting = {0};
        open_duel(&karting, -50, 5, ITEMS[i]);
        karting_give(&karting, 0, "missile");
        run(karting.race, &(Input){.throttle = INPUT_FULL_PEDAL, .buttons = BUTTON_ITEM}, 4);
        const KartTally *tally = &karting_kart(&karting, 1)->tally;
        if (tally->hits_taken != !ITEMS[i])
            fail_msg("holding %s, it took %d hits", ITEMS[i] ?: "nothing", tally->hits_taken);
    }
}

static void finish(Race *race) {
    while (!race_all_finished(race) && !race_out_of_time(race))
        race_step(race, NULL);
}

static const ExtraFile BARE[] = {
    {"kart_tracks", "bare_lagoon", "{'extends': 'lagoon', 'props': []}"},
    {"kart_tracks", "bare_garden", "{'extends': 'garden', 'props': []}"},
    {"kart_tracks", "bare_cinder", "{'extends': 'cinder', 'props': []}"},
    {0},
};

TEST(it_takes_the_branches_that_its_wheels_suit_or_that_it_can_get_wheels_for) {
    const struct {
        const char *track, *wheels;
        int32_t taken[3];
    } LAPS[] = {
        {"bare_lagoon", "road", {0, 0}},     {"bare_lagoon", "fish", {1, 0}},
        {"bare_lagoon", "crab", {0, 1}},     {"bare_garden", "octopus", {0, 1, 0}},
        {"bare_garden", "spike", {1, 0, 0}}, {"cinder", "road", {1, 1}},
        {"lagoon", "road", {1, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(LAPS); i++) {
        AUTO(scene_close) Scene scene = {0};
        stage_open(&scene, &(StageDef){BARE, LAPS[i].track, {"pico"}, .laps = 1, LAPS[i].wheels});
        finish(scene.race);
        assert_memory_equal(pilot_of(scene.race, 0)->branches_taken, LAPS[i].taken,
                            sizeof LAPS[i].taken);
        assert_true(race_racer(scene.race, 0)->finished &&
                    race_racer(scene.race, 0)->respawns == 0);
    }
}

static void put_on_route(Scene *scene, int number, RoutePlace place, float offset_m) {
    const Station *station = &course_route(scene->course, place.route)->stations[place.station];
    Pose pose = {vec3_step(station_point(station, offset_m), station->up, 0.4f),
                 quat_facing(station->forward, station->up)};
    body_place(scene->race->sim.world, scene->race->cars[number], &(BodyMotion){pose});
    Racer *racer = race_racer(scene->race, number);
    racer->route = place.route;
    racer->route_station = racer->station = place.station;
    racer->gates_passed =
        (int)(station->lap_m / scene->course->length_m * (float)scene->setup.track->gates);
    racer->since_gate_m = 0;
}

TEST(it_leaves_a_quicker_branch_to_the_crowd) {
    for (int crowded = 0; crowded < 2; crowded++) {
        AUTO(scene_close) Scene scene = {0};
        StageDef def = {BARE, "bare_lagoon", .parts = "crab"};
        for (int number = 0; number < MAX_CARS; number++)
            def.cars[number] = "pico";
        stage_open(&scene, &def);
        const Fork *fork = &scene.course->forks[1];
        put_on_route(&scene, 0, (RoutePlace){0, fork->first}, 0);
        for (int number = 1; crowded && number < MAX_CARS; number++)
            put_on_route(&scene, number, (RoutePlace){2, fork->first + 25 + number},
                         number % 2 ? 2 : -2);
        run(scene.race, NULL, 0.4f);
        assert_int_equal(pilot_of(scene.race, 0)->route, crowded ? 0 : 2);
    }
}

TEST(an_expert_earns_boosts_by_drifts_and_tricks_and_lands_them_all) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){BARE, "bare_lagoon", {"pico"}, .laps = 2, "road"});
    finish(scene.race);
    const Kart *kart = kart_of(scene.race, 0);
    assert_true(kart->tally.drift_boosts >= 10 && kart->tally.tricks >= 2);
    assert_int_equal(kart->event_ticks[KART_WAS_HIT], 0);
}

TEST(each_level_is_clearly_faster_than_the_last) {
    int times_ms[AI_LEVEL_COUNT];
    for (AiLevel level = 0; level < AI_LEVEL_COUNT; level++) {
        AUTO(scene_close) Scene scene = {0};
        stage_open(&scene, &(StageDef){BARE, "bare_cinder", {"pico", "lumi"}, level, 3, ""});
        while (!race_racer(scene.race, 1)->finished && !race_out_of_time(scene.race))
            race_step(scene.race, &(Input){0});
        times_ms[level] = race_racer(scene.race, 1)->gate_ms;
        if (level > 0)
            assert_in_range(1000 * times_ms[level - 1] / times_ms[level], 1015, 1200);
    }
}

TEST(every_character_finds_a_use_for_its_ability) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene,
               &(StageDef){.track = "lagoon",
                           {"pico", "fen", "brock", "lumi", "tok", "juno", "mabel", "ziggy"},
                           AI_EXPERT,
                           2,
                           ""});
    finish(scene.race);
    for (int number = 0; number < scene.setup.car_count; number++)
        assert_true(kart_of(scene.race, number)->tally.abilities_used > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_expert_times_its_start_and_a_beginner_does_not),
        cmocka_unit_test(it_leaves_its_line_for_a_crate_and_for_a_boost_pad),
        cmocka_unit_test(it_steers_round_a_mine_that_a_kart_going_straight_hits),
        cmocka_unit_test(it_hops_oil_that_there_is_no_way_round),
        cmocka_unit_test(it_hits_a_kart_with_each_weapon_from_where_that_works),
        cmocka_unit_test(it_holds_its_fire_with_nobody_in_line),
        cmocka_unit_test(it_counters_a_missile_with_whatever_it_holds),
        cmocka_unit_test(it_takes_the_branches_that_its_wheels_suit_or_that_it_can_get_wheels_for),
        cmocka_unit_test(it_leaves_a_quicker_branch_to_the_crowd),
        cmocka_unit_test(an_expert_earns_boosts_by_drifts_and_tricks_and_lands_them_all),
        cmocka_unit_test(each_level_is_clearly_faster_than_the_last),
        cmocka_unit_test(every_character_finds_a_use_for_its_ability),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
