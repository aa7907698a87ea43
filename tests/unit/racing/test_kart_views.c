/* The camera, ghosts and the replay viewer on kart tracks: on branches, walls and ceilings. */
#include "tests/support/unit.h"

#include "game/app/replays/playback.h"
#include "game/engine/defs/icon.h"
#include "game/view/cameras/rig.h"
#include "game/view/hud/kart_prompts.h"
#include "tests/support/scene.h"

enum { KARTS = 3, FRAME_TICKS = 4 };

#define WIDE (16.0f / 9)

typedef struct {
    Vec3 places[KARTS];
    int route;
} Moment;

typedef struct {
    Assets *assets;
    Course *course;
    RaceSetup setup;
    Replay replay;
    GROWING(Moment) truth; /* by tick */
} Lap;

/* One lap of the volcano, on tyres that take the AI over its wall and ceiling. */
static int record(void **state) {
    Lap *lap = *state = memory_zeroed(1, sizeof *lap);
    Error err;
    const Assets *assets = lap->assets = scene_assets(NULL);
    RaceWish wish = {assets_find(assets, &KART_TRACK_KIND, "cinder"),
                     assets_find(assets, &CHARACTER_KIND, "ziggy"),
                     MODE_KART,
                     .laps = 1,
                     .car_count = KARTS,
                     .seed = 1,
                     .ai = AI_EASY};
    assert_succeeds(kart_build_parse(assets, "octopus", false, &wish.kart, &err));
    lap->setup = setup_from_wish(assets, &wish);
    lap->course = course_new(wish.track);
    AUTO(race_free) Race *race = race_new(&(RaceDef){assets, lap->course, &lap->setup});
    while (!race_racer(race, 0)->finished && !race_out_of_time(race)) {
        Moment *moment = GROWING_PUSH(lap->truth);
        moment->route = race_racer(race, 0)->route;
        for (int number = 0; number < KARTS; number++)
            moment->places[number] = race_car_pose(race, number).position;
        replay_record_step(&lap->replay, race, NULL);
    }
    replay_finish(&lap->replay, race);
    return 0;
}

static int forget(void **state) {
    AUTO_FREE Lap *lap = *state;
    replay_free(&lap->replay);
    course_free(&lap->course);
    assets_free(&lap->assets);
    free(lap->truth.items);
    return 0;
}

static Playback *play(const Lap *lap, const RaceSetup *setup, const GhostLap *poses) {
    return playback_new(&(PlaybackDef){lap->assets, lap->course, setup, lap->replay.inputs,
                                       (int)lap->replay.input_count, poses});
}

/* Returns how far down the camera's up came to point, from 1 to -1. */
static float follow_the_lap(const Lap *lap, Playback *playback) {
    AUTO(physics_free) Physics *physics = physics_new(lap->course->ground, (Vec3){0});
    AUTO(snapshot_free) Snapshot snapshot = {0};
    CameraRig rig = {0};
    Vec3 last_up = VEC3_UP;
    float lowest_z = 1;
    while (playback_tick(playback) + FRAME_TICKS < (int)lap->truth.count) {
        playback_advance(playback, FRAME_TICKS, &snapshot);
        const CarStatus *kart = &snapshot.cars[0];
        const Camera *camera =
            rig_shoot(&rig, &(Shot){RIG_CHASE, kart, lap->course, 1, FRAME_TICKS * TICK_S, WIDE});
        Vec3 up = quat_rotate(camera->pose.rotation, VEC3_UP);
        Ray sight = {camera->pose.position, vec3_step(kart->pose.position, up, 0.8f)};
        physics_cast(physics, &sight, 1, GROUP_GROUND);
        bool rolled = racer_station(&kart->racer, lap->course)->rolled;
        bool jerked = vec3_dot(up, last_up) < 0.9f && kart->racer.held_ticks == 0;
        if (!camera_sees(camera, kart->pose.position, 0) || (rolled && sight.hit) || jerked)
            fail_msg("the camera loses the kart at tick %d", snapshot.tick);
        last_up = up;
        lowest_z = minf(lowest_z, up.z);
    }
    return lowest_z;
}

static void the_camera_rolls_smoothly_over_the_ceiling_and_keeps_the_kart_in_sight(void **state) {
    const Lap *lap = *state;
    AUTO(playback_free) Playback *playback = play(lap, &lap->setup, NULL);
    assert_true(follow_the_lap(lap, playback) < -0.9f);
}

static void a_ghost_keeps_its_parts_splits_and_way_over_the_ceiling(void **state) {
    const Lap *lap = *state;
    const ReplayHeader *header = &lap->replay.header;
    Error err;
    AUTO(ghost_lap_free) GhostLap ghost = {0};
    AUTO(ghost_lap_free) GhostLap online = {0};
    AUTO_JSON json_t *served = replay_ghost_json(&lap->replay);
    assert_succeeds(ghost_lap_from_replay(&lap->replay, "", &ghost, &err));
    assert_succeeds(ghost_lap_from_json(served, &(GhostOwner){0}, &online, &err));
    assert_string_equal(online.kart.text, ghost.kart.text);
    RaceSetup alone = {lap->setup.track, MODE_KART, .laps = 1, .car_count = 1};
    alone.cars[0] = ghost_lap_car(&ghost, lap->assets, &alone, &alone.karts[0]);
    assert_ptr_equal(alone.cars[0], lap->setup.cars[0]);
    assert_ptr_equal(alone.karts[0].parts[SLOT_WHEELS],
                     assets_find(lap->assets, &KART_PART_KIND, "octopus"));

    AUTO_FREE int32_t *splits_ms = ghost_lap_splits(&ghost, lap->course, 1);
    assert_non_null(splits_ms);
    for (int gate = 0; gate < header->splits_ms.count; gate++)
        assert_true(abs(splits_ms[gate] - header->splits_ms.items[gate]) < 40);

    /* An online ghost from an earlier version does not say what its wheels were. */
    assert_succeeds(kart_build_parse(lap->assets, "road", false, &alone.karts[0], &err));
    AUTO(playback_free) Playback *playback = play(lap, &alone, &ghost);
    assert_true(follow_the_lap(lap, playback) < -0.9f);
}

static void seeking_finds_every_kart_on_its_own_road(void **state) {
    const Lap *lap = *state;
    AUTO(playback_free) Playback *playback = play(lap, &lap->setup, NULL);
    AUTO(snapshot_free) Snapshot snapshot = {0};
    while (playback_scout(playback)) {
    }
    int on_branches = 0;
    for (int tick = (int)lap->truth.count - 1; tick > 0; tick -= 251) {
        const Moment *moment = &lap->truth.items[tick];
        playback_seek(playback, tick);
        playback_advance(playback, 0, &snapshot);
        for (int number = 0; number < KARTS; number++)
            assert_true(vec3_distance(snapshot.cars[number].pose.position, moment->places[number]) <
                        0.5f);
        assert_int_equal(snapshot.cars[0].racer.route, moment->route);
        on_branches += moment->route > 0;
    }
    assert_true(on_branches > 0);
}

static void check_own_icon(const Assets *assets, Vec2 cell, const Icon **seen, int *count) {
    const Icon *icon = icon_at(assets, cell);
    assert_memory_equal(&icon->cell, &cell, sizeof cell);
    for (int i = 0; i < *count; i++)
        assert_ptr_not_equal(seen[i], icon);
    seen[(*count)++] = icon;
}

static void every_item_ability_and_tyre_has_an_icon_of_its_own(void **state) {
    const Assets *assets = ((Lap *)*state)->assets;
    AssetList powers = assets_of_kind(assets, &POWER_KIND);
    AssetList parts = assets_of_kind(assets, &KART_PART_KIND);
    AUTO_FREE const Icon **seen = memory_zeroed(powers.count + parts.count, sizeof *seen);
    int count = 0;
    for (int i = 0; i < powers.count; i++)
        check_own_icon(assets, ((const Power *)powers.items[i])->icon, seen, &count);
    for (int i = 0; i < parts.count; i++)
        if (((const KartPart *)parts.items[i])->slot == SLOT_WHEELS)
            check_own_icon(assets, ((const KartPart *)parts.items[i])->icon, seen, &count);
}

TEST(a_warning_points_as_the_driver_sees_it_upside_down_too) {
    Vec3 north = {0, 1, 0};
    CarStatus kart = {.pose = {.rotation = quat_facing(north, VEC3_UP)},
                      .kart.threat.position = {10, -10, 0}};
    assert_float_equal(threat_bearing_deg(&kart), 135, 0.1f);
    kart.pose.rotation = quat_facing(north, (Vec3){0, 0, -1});
    assert_float_equal(threat_bearing_deg(&kart), -135, 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_rolls_smoothly_over_the_ceiling_and_keeps_the_kart_in_sight),
        cmocka_unit_test(a_ghost_keeps_its_parts_splits_and_way_over_the_ceiling),
        cmocka_unit_test(seeking_finds_every_kart_on_its_own_road),
        cmocka_unit_test(every_item_ability_and_tyre_has_an_icon_of_its_own),
        cmocka_unit_test(a_warning_points_as_the_driver_sees_it_upside_down_too),
    };
    return cmocka_run_group_tests(tests, record, forget);
}
