#include "tests/support/unit.h"

#include "common/file.h"
#include "common/text.h"
#include "game/sim/race/championship.h"
#include "game/sim/race/medals.h"
#include "game/sim/race/replay.h"
#include "tests/support/stage.h"

static const ExtraFile CUP[] = {
    {"championships", "cup",
     "{'name': 'Cup', 'cars': 3, 'points': [5, 3], 'fastest_lap_points': 1, "
     "'rounds': [{'track': 'oval', 'laps': 1}, {'track': 'bay', 'laps': 2}]}"},
    {0},
};

static const Championship *open_cup(Scene *scene, Season *season) {
    stage_open(scene, &(StageDef){CUP, .cars = {"comet"}});
    const Championship *cup = assets_find(scene->assets, &CHAMPIONSHIP_KIND, "cup");
    *season = season_start(scene->assets, cup, scene->setup.cars[0], AI_EASY, 7);
    return cup;
}

TEST(a_season_is_raced_scored_saved_and_finished) {
    AUTO(scene_close) Scene scene = {0};
    Season season, loaded;
    const Championship *cup = open_cup(&scene, &season);
    Error err;
    RaceSetup first, second;
    assert_succeeds(season_setup(&season, scene.assets, &first, &err));
    AUTO(race_free) Race *race = race_new(&(RaceDef){scene.assets, scene.course, &first});
    while (!race_all_finished(race) && !race_out_of_time(race))
        race_step(race, NULL);
    season_record(&season, cup, race);
    SeasonStanding rows[MAX_CARS];
    season_standings(&season, rows);
    assert_true(rows[0].number == 0 && rows[0].points == 5 + 1);
    assert_true(rows[1].points == 3 && rows[2].points == 0 && !season_is_over(&season, cup));

    AUTO_JSON json_t *saved = season_to_json(&season);
    assert_succeeds(season_from_json(saved, &loaded, &err));
    assert_memory_equal(&loaded, &season, sizeof season);
    assert_succeeds(season_setup(&loaded, scene.assets, &second, &err));
    assert_string_equal(second.track->asset.name, "bay");
    assert_true(second.laps == 2 && second.ai == AI_EASY && second.car_count == 3);
    assert_memory_equal(second.cars, first.cars, sizeof first.cars);
    season_record(&loaded, cup, race);
    assert_fails_with(season_setup(&loaded, scene.assets, &second, &err), "has been raced");
}

TEST(a_player_who_retires_from_the_lead_is_last_with_no_points) {
    AUTO(scene_close) Scene data = {0};
    AUTO(scene_close) Scene scene = {0};
    Season season;
    const Championship *cup = open_cup(&data, &season);
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet", "comet"}, AI_EASY});
    stage_put(&scene, 0, (Mark){100});
    race_step(scene.race, NULL);
    season_record(&season, cup, scene.race);
    assert_memory_equal(season.results[0].position, ((int32_t[]){3, 1, 2}), 3 * sizeof(int32_t));
    assert_memory_equal(season.results[0].points, ((int32_t[]){0, 5, 3}), 3 * sizeof(int32_t));
}

TEST(a_kart_cup_keeps_its_mode_and_the_players_parts) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    const Championship *cup = assets_find(assets, &KART_CUP_KIND, "four_winds_cup");
    assert_int_equal(cup->rounds.count, assets_of_kind(assets, &KART_TRACK_KIND).count);
    Season season =
        season_start(assets, cup, assets_find(assets, &CHARACTER_KIND, "fen"), AI_HARD, 3);
    season.kart = (KartBuildText){"hauler+fish"};
    AUTO_JSON json_t *saved = season_to_json(&season);
    Error err;
    Season loaded;
    RaceSetup setup;
    assert_succeeds(season_from_json(saved, &loaded, &err));
    assert_succeeds(season_setup(&loaded, assets, &setup, &err));
    assert_true(setup.mode == MODE_KART && setup.track->asset.kind == &KART_TRACK_KIND);
    assert_string_equal(setup.karts[0].parts[SLOT_WHEELS]->asset.name, "fish");
    for (int number = 0; number < cup->cars; number++)
        assert_non_null(character_of(setup.cars[number]));
}

TEST(ties_go_to_the_better_finishes_and_then_to_the_latest_round) {
    Season season = {.car_count = 4, .rounds_done = 2};
    season.results[0] = (RoundResult){{2, 3, 1, 4}, {3, 2, 4, 1}};
    season.results[1] = (RoundResult){{3, 2, 4, 1}, {2, 3, 1, 4}};
    SeasonStanding rows[MAX_CARS];
    season_standings(&season, rows);
    for (int place = 0; place < 4; place++)
        assert_true(rows[place].number == 3 - place && rows[place].points == 5);
}

TEST(a_saved_season_that_is_later_damaged_or_orphaned_is_refused_by_name) {
    AUTO(scene_close) Scene scene = {0};
    Season season, loaded;
    open_cup(&scene, &season);
    Error err;
    AUTO_JSON json_t *saved = season_to_json(&season);
    json_object_set_new(saved, "rounds",
                        json_pack("[{s[ii] s[ii]}]", "positions", 1, 2, "points", 5, 3));
    assert_fails_with(season_from_json(saved, &loaded, &err), "rounds[0] does not have a result");
    json_object_set_new(saved, "version", json_integer(2));
    assert_fails_with(season_from_json(saved, &loaded, &err), "version 2");
    RaceSetup setup;
    text_store(season.cars[0], NAME_BYTES, "sold");
    assert_fails_with(season_setup(&season, scene.assets, &setup, &err), "\"sold\"");
}

TEST(medals_are_won_at_106_120_and_150_percent_of_the_reference) {
    Board board = {.reference_ms = 50000};
    const int TIMES_MS[] = {0, 40000, 53000, 53001, 60000, 60001, 75000, 75001};
    const Medal MEDALS[] = {MEDAL_NONE,   MEDAL_GOLD,   MEDAL_GOLD,   MEDAL_SILVER,
                            MEDAL_SILVER, MEDAL_BRONZE, MEDAL_BRONZE, MEDAL_NONE};
    for (size_t i = 0; i < COUNT_OF(TIMES_MS); i++)
        assert_int_equal(medal_for(&board, TIMES_MS[i]), MEDALS[i]);
    assert_int_equal(medal_for(NULL, 40000), MEDAL_NONE);
}

TEST(a_replay_of_the_first_simulation_still_opens_whole) {
    Error err;
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(replay_free) Replay replay = {0};
    bool newer;
    assert_succeeds(file_read(AT_FDCWD, SOURCE_DIR "/tests/data/frozen/simulation-1.replay",
                              REPLAY_MAX_BYTES, &bytes, &err));
    assert_succeeds(replay_decode(&bytes, &replay, &newer, &err));
    const ReplayHeader *header = &replay.header;
    assert_string_equal(header->track, "ring");
    assert_true(header->time_ms > 0 && header->cars.count > 1);
    assert_int_equal(header->splits_ms.items[header->splits_ms.count - 1], header->time_ms);
    assert_float_equal(replay.input_count, COUNTDOWN_TICKS + header->time_ms * 0.12f, 1.5f);
    assert_float_equal(replay.pose_count, header->time_ms / 100.0f, 2.5f);
    assert_fails_with(replay_is_of_this_simulation(header, &err), "version 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_season_is_raced_scored_saved_and_finished),
        cmocka_unit_test(a_player_who_retires_from_the_lead_is_last_with_no_points),
        cmocka_unit_test(a_kart_cup_keeps_its_mode_and_the_players_parts),
        cmocka_unit_test(ties_go_to_the_better_finishes_and_then_to_the_latest_round),
        cmocka_unit_test(a_saved_season_that_is_later_damaged_or_orphaned_is_refused_by_name),
        cmocka_unit_test(medals_are_won_at_106_120_and_150_percent_of_the_reference),
        cmocka_unit_test(a_replay_of_the_first_simulation_still_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
