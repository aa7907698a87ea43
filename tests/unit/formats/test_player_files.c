/* What the first release left in a player's folder, and a ghost that its site served. */
#include <fcntl.h>

#include "game/app/championship/season_file.h"
#include "game/app/championship/trophies.h"
#include "game/app/online/outbox.h"
#include "game/app/race/ghost_lap.h"
#include "game/app/settings.h"
#include "tests/support/scene.h"
#include "tests/support/unit.h"

#define SERVER "http://127.0.0.1:33819/kerbside"

static Assets *assets;

TEST(settings_keep_their_values_and_take_the_defaults_for_the_rest) {
    Settings settings;
    Error err;
    assert_succeeds(settings_require(&settings, &err));
    assert_string_equal(settings.resolution, "1600:900");
    assert_string_equal(settings.config_name, "lowest");
    assert_string_equal(action_binding_name(&settings.bindings, ACTION_NITRO, false).text, "N");
    assert_int_equal(settings.gearbox, GEARBOX_MANUAL);
    assert_int_equal(settings.units, UNITS_IMPERIAL);
    assert_true(settings.share_scores && settings.music_volume == 0.25f);
    assert_string_equal(settings.last_car, "pip");
    assert_int_equal(settings.last_laps, 4);
    assert_true(settings.assists);
}

TEST(the_player_is_still_logged_in) {
    Account account;
    Error err;
    assert_succeeds(account_find(SERVER, &account, &err));
    assert_string_equal(account.name, "Ana");
    assert_memory_equal(account.token, "kb_acba9c9e", strlen("kb_acba9c9e"));
}

TEST(the_outbox_has_its_verdict_and_the_result_that_waits) {
    Parcels parcels = outbox_list();
    AUTO_FREE Parcel *newest_first = parcels.items;
    assert_int_equal(parcels.count, 2);
    const Parcel *waiting = &newest_first[0], *verified = &newest_first[1];
    assert_true(verified->state == PARCEL_VERIFIED && verified->run == 1 && verified->rank == 1);
    assert_true(waiting->state == PARCEL_WAITING && waiting->time_ms == 11311);
    assert_string_equal(waiting->server, SERVER);
    assert_string_equal(waiting->player, "Ana");
    AUTO(buffer_free) Buffer replay = {0};
    Error err;
    assert_succeeds(outbox_read_replay(waiting, &replay, &err));
    assert_int_equal(replay.size, 4458);
}

static Season season_at_round_two(Mode mode) {
    Season season;
    RaceSetup next;
    bool found;
    Error err;
    assert_succeeds(season_file_load(mode, &season, &found, &err));
    assert_true(found && season.rounds_done == 1 && season.ai == AI_HARD);
    assert_succeeds(season_setup(&season, assets, &next, &err));
    assert_int_equal(next.car_count, season.car_count);
    return season;
}

TEST(a_championship_and_a_kart_cup_go_on) {
    Season cars = season_at_round_two(MODE_RACE), karts = season_at_round_two(MODE_KART);
    assert_true(cars.car_count == 8 && karts.car_count == 12);
    assert_true(cars.results[0].position[0] == 3 && cars.results[0].points[0] == 6);
    assert_true(karts.results[0].position[1] == 1 && karts.results[0].points[1] == 15);
    assert_string_equal(karts.kart.text, "hauler+fish");
}

TEST(trophies_stay_with_their_cups) {
    AUTO(trophies_free) Trophies trophies = {0};
    Error err;
    assert_succeeds(trophies_load(&trophies, &err));
    Trophy club = trophy_for(&trophies, assets_find(assets, &CHAMPIONSHIP_KIND, "club_cup"));
    Trophy winds = trophy_for(&trophies, assets_find(assets, &KART_CUP_KIND, "four_winds_cup"));
    assert_true(club.place == 1 && club.ai == AI_MEDIUM);
    assert_true(winds.place == 3 && winds.ai == AI_HARD);
}

TEST(a_served_ghost_drives_from_the_grid_to_the_line) {
    AUTO_JSON json_t *json = NULL;
    AUTO(ghost_lap_free) GhostLap lap = {0};
    Error err;
    assert_succeeds(
        json_read_file(AT_FDCWD, SOURCE_DIR "/tests/data/ghost-1.json", 1 << 20, &json, &err));
    assert_succeeds(ghost_lap_from_json(json, &(GhostOwner){"Ana", "comet", 11367}, &lap, &err));
    assert_float_equal(ghost_lap_at(&lap, 0).pose.position.y, -12.64, 0.01);
    assert_float_equal(ghost_lap_at(&lap, 11367).pose.position.y, 0, 0.02);
    assert_float_equal(ghost_lap_at(&lap, 11367).speed_mps, 20.65, 0.01);
}

int main(void) {
    setenv("XDG_DATA_HOME", DATA_HOME, true);
    assets = scene_assets(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_keep_their_values_and_take_the_defaults_for_the_rest),
        cmocka_unit_test(the_player_is_still_logged_in),
        cmocka_unit_test(the_outbox_has_its_verdict_and_the_result_that_waits),
        cmocka_unit_test(a_championship_and_a_kart_cup_go_on),
        cmocka_unit_test(trophies_stay_with_their_cups),
        cmocka_unit_test(a_served_ghost_drives_from_the_grid_to_the_line),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    assets_free(&assets);
    return failures;
}
