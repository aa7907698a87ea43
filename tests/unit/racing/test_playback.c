/* Ghosts and the replay viewer's seeking, against a race as it really went. */
#include "tests/support/unit.h"

#include "game/app/replays/playback.h"
#include "tests/support/scene.h"

enum { CARS = 4 };

typedef struct {
    Vec3 cars[CARS];
} Moment;

typedef struct {
    Scene scene;
    Replay replay;
    GROWING(Moment) truth; /* by tick */
} Recorded;

static const ExtraFile RING[] = {
    {"tracks", "ring",
     "{'name': 'Ring', 'width_m': 16, 'gates': 4, 'points': [{'at': [0, 0, 0]}, {'at': [60, 0, 0]},"
     "{'at': [60, 90, 2]}, {'at': [-60, 90, 2]}, {'at': [-60, 0, 0]}]}"},
    {0},
};

static int record(void **state) {
    Recorded *recorded = *state = memory_zeroed(1, sizeof *recorded);
    scene_open(&recorded->scene, &(SceneDef){RING, "ring", CARS});
    race_free(&recorded->scene.race);
    recorded->scene.setup.laps = 2;
    RaceDef def = scene_race_def(&recorded->scene);
    Race *race = recorded->scene.race = race_new(&def);
    while (!race_racer(race, 0)->finished && !race_out_of_time(race)) {
        Moment *moment = GROWING_PUSH(recorded->truth);
        for (int number = 0; number < CARS; number++)
            moment->cars[number] = race_car_pose(race, number).position;
        replay_record_step(&recorded->replay, race, NULL);
    }
    replay_finish(&recorded->replay, race);
    return 0;
}

static int forget(void **state) {
    AUTO_FREE Recorded *recorded = *state;
    scene_close(&recorded->scene);
    replay_free(&recorded->replay);
    free(recorded->truth.items);
    return 0;
}

static Playback *play(const Recorded *recorded, const RaceSetup *setup, const GhostLap *poses) {
    const Scene *scene = &recorded->scene;
    return playback_new(&(PlaybackDef){scene->assets, scene->course, setup, recorded->replay.inputs,
                                       (int)recorded->replay.input_count, poses});
}

static void check_within(const Recorded *recorded, const Snapshot *snapshot, float tolerance_m) {
    for (int number = 0; number < snapshot->car_count; number++) {
        float off_m = vec3_distance(snapshot->cars[number].pose.position,
                                    recorded->truth.items[snapshot->tick].cars[number]);
        if (!(off_m <= tolerance_m))
            fail_msg("car %d is %g m off at tick %d", number, off_m, snapshot->tick);
    }
}

static void check_seeks(const Recorded *recorded, Playback *playback) {
    AUTO(snapshot_free) Snapshot snapshot = {0};
    Random random = {3};
    for (int seek = 0; seek < 12; seek++) {
        int tick = (int)(random_unit(&random) * (float)(recorded->truth.count - 200));
        playback_seek(playback, tick);
        assert_int_equal(playback_tick(playback), tick);
        for (int frame = 0; frame < 25; frame++) {
            playback_advance(playback, frame ? 7 : 0, &snapshot);
            check_within(recorded, &snapshot, 0.25f);
        }
    }
}

static void played_straight_through_it_is_the_very_race(void **state) {
    const Recorded *recorded = *state;
    AUTO(playback_free) Playback *playback = play(recorded, &recorded->scene.setup, NULL);
    AUTO(snapshot_free) Snapshot snapshot = {0};
    playback_advance(playback, (int)recorded->truth.count - 1, &snapshot);
    check_within(recorded, &snapshot, 0);
    playback_advance(playback, MAX_RACE_TICKS, &snapshot);
    assert_int_equal(snapshot.tick, playback_last_tick(playback));
    assert_int_equal(snapshot.cars[0].racer.gate_ms, recorded->replay.header.time_ms);
}

static void seeking_either_way_finds_every_car_where_it_was(void **state) {
    const Recorded *recorded = *state;
    AUTO(playback_free) Playback *playback = play(recorded, &recorded->scene.setup, NULL);
    playback_scout(playback);
    playback_seek(playback, MAX_RACE_TICKS);
    assert_int_equal(playback_tick(playback), TICKS_PER_SECOND);
    while (playback_scout(playback)) {
    }
    check_seeks(recorded, playback);
}

static GhostLap ghost_of(const Recorded *recorded) {
    AUTO_JSON json_t *json = replay_ghost_json(&recorded->replay);
    GhostLap lap;
    GhostOwner owner = {"Ana\n", "comet", recorded->replay.header.time_ms};
    assert_true(ghost_lap_from_json(json, &owner, &lap, &(Error){0}));
    assert_string_equal(lap.driver, "Ana?");
    return lap;
}

static void poses_alone_play_and_seek_along_the_same_path(void **state) {
    const Recorded *recorded = *state;
    AUTO(ghost_lap_free) GhostLap lap = ghost_of(recorded);
    RaceSetup alone = recorded->scene.setup;
    alone.car_count = 1;
    AUTO(playback_free) Playback *playback = play(recorded, &alone, &lap);
    check_seeks(recorded, playback);
}

static void a_ghosts_splits_are_those_of_its_run(void **state) {
    const Recorded *recorded = *state;
    const ReplayHeader *header = &recorded->replay.header;
    AUTO(ghost_lap_free) GhostLap lap = ghost_of(recorded);
    AUTO_FREE int32_t *splits_ms = ghost_lap_splits(&lap, recorded->scene.course, header->laps);
    assert_non_null(splits_ms);
    for (int gate = 0; gate < header->splits_ms.count; gate++)
        assert_in_range(splits_ms[gate], header->splits_ms.items[gate] - 15,
                        header->splits_ms.items[gate] + 15);
    assert_null(ghost_lap_splits(&lap, recorded->scene.course, header->laps + 1));
}

TEST(a_bad_ghost_is_refused_with_its_fault) {
    static const char *const CASES[][2] = {
        {"{\"format\": \"other\"}", "not a Kerbside ghost"},
        {"{\"version\": 2}", "version 2"},
        {"{\"interval_ms\": 0}", "interval_ms"},
        {"{\"interval_ms\": 99999999999}", "interval_ms"},
        {"{\"poses\": {}}", "fewer than two"},
        {"{\"poses\": [[0,0,0,0,0,0,1,0], [0,0,0]]}", "poses[1]"},
        {"{\"poses\": [[0,0,0,0,0,0,1,0], [0,\"0\",0,0,0,0,1,0]]}", "poses[1]"},
        {"{\"poses\": [[1e300,0,0,0,0,0,1,0], [0,0,0,0,0,0,1,0]]}", "poses[0]"},
        {"{\"poses\": [[0,0,0,0,0,0,0,0], [0,0,0,0,0,0,1,0]]}", "poses[0]"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        AUTO_JSON json_t *json =
            json_pack("{ss si si}", "format", "kerbside-ghost", "version", 1, "interval_ms", 100);
        json_object_update_new(json, json_loads(CASES[i][0], 0, NULL));
        GhostLap lap;
        Error err;
        assert_fails_with(ghost_lap_from_json(json, &(GhostOwner){0}, &lap, &err), CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(played_straight_through_it_is_the_very_race),
        cmocka_unit_test(seeking_either_way_finds_every_car_where_it_was),
        cmocka_unit_test(poses_alone_play_and_seek_along_the_same_path),
        cmocka_unit_test(a_ghosts_splits_are_those_of_its_run),
        cmocka_unit_test(a_bad_ghost_is_refused_with_its_fault),
    };
    return cmocka_run_group_tests(tests, record, forget);
}
