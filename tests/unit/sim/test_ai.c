#include "tests/support/unit.h"

#include "common/memory.h"
#include "game/sim/ai/driver.h"
#include "game/sim/ai/race_ai.h"
#include "tests/support/stage.h"

static const Input PARKED = {.buttons = BUTTON_HANDBRAKE};

#define FOR_SECONDS(seconds) for (int tick = 0; tick < (int)((seconds)*TICKS_PER_SECOND); tick++)

static void *state_of(const Scene *scene, int number, int component) {
    return world_state(scene->race->sim.world, scene->race->cars[number], component);
}

static bool is_on_the_road(const Scene *scene, int number) {
    const Racer *racer = race_racer(scene->race, number);
    return fabsf(racer->offset_m) < scene->course->stations[racer->station].half_width_m + 0.5f;
}

/* It stays as it is put, having no driver. */
static void abandon(Scene *scene, int number, Mark mark) {
    stage_put(scene, number, mark);
    ((Driver *)state_of(scene, number, DRIVER))->plan = NULL;
    *(Controls *)state_of(scene, number, CONTROLS) = controls_from(PARKED);
}

/* The planned speed at the apex of a ring of radius 60 m, whose points all have `extra` keys. */
static float ring_speed_mps(const char *extra, const char *car) {
    AUTO(buffer_free) Buffer json = {0};
    buffer_append_text(&json, "{'name': 'Ring', 'points': [");
    for (int i = 0; i < 16; i++)
        buffer_printf(&json, "%s{'at': [%f, %f, 0]%s}", i ? "," : "", 60 * cosf((float)i * PI / 8),
                      60 * sinf((float)i * PI / 8), extra);
    buffer_append_text(&json, "]}");
    AUTO(scene_close) Scene scene = {0};
    stage_open(
        &scene,
        &(StageDef){(ExtraFile[]){{"tracks", "ring", buffer_text(&json)}, {0}}, "ring", {car}});
    return ((const Driver *)state_of(&scene, 0, DRIVER))->plan[10].limit_mps[PATH_LINE];
}

TEST(the_plan_follows_the_car_the_surface_and_the_banking) {
    float plain_mps = ring_speed_mps("", "comet");
    assert_in_range(plain_mps, 22, 31); /* 0.8 to 1.6 g */
    assert_true(ring_speed_mps("", "mule") < 0.95f * plain_mps);
    assert_float_equal(ring_speed_mps(", 'surface': 'ice'", "comet") / plain_mps, sqrtf(0.45f),
                       0.04f);
    assert_true(ring_speed_mps(", 'bank_deg': 12", "comet") > 1.15f * plain_mps);
    assert_true(ring_speed_mps(", 'bank_deg': -12", "comet") < 0.88f * plain_mps);
}

TEST(it_slows_for_a_crest_that_would_throw_it_off_the_road) {
    static const ExtraFile HUMP[] = {
        {"tracks", "hump",
         "{'name': 'Hump', 'start': 1, 'points': [{'at': [-200, 0, 0]}, {'at': [0, 0, 0]}, "
         "{'at': [300, 0, 0]}, {'at': [460, 0, 0]}, {'at': [500, 0, 5]}, {'at': [540, 8, 0]}, "
         "{'at': [620, 30, 0]}, {'at': [800, 200, 0]}, {'at': [-300, 300, 0]}]}"},
        {0}};
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){HUMP, "hump", {"comet"}});
    const Vehicle *vehicle = state_of(&scene, 0, VEHICLE);
    float fastest_mps = 0, slowest_mps = INFINITY;
    FOR_SECONDS(16) {
        race_step(scene.race, NULL);
        float speed_mps = race_car_speed_mps(scene.race, 0);
        fastest_mps = maxf(fastest_mps, speed_mps);
        if (race_car_pose(scene.race, 0).position.z > 3)
            slowest_mps = minf(slowest_mps, speed_mps);
        assert_true(vehicle->air_ticks < 12 && is_on_the_road(&scene, 0));
    }
    assert_true(slowest_mps < 0.85f * fastest_mps);
}

TEST(it_flies_each_jump_and_comes_down_on_the_landing) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.track = "mesa", {"arrow"}, .laps = 1});
    const Vehicle *vehicle = state_of(&scene, 0, VEHICLE);
    const Racer *racer = race_racer(scene.race, 0);
    int landings = 0;
    while (!racer->finished && !race_out_of_time(scene.race)) {
        bool flying = vehicle->air_ticks > TICKS_PER_SECOND / 3;
        race_step(scene.race, NULL);
        assert_true(is_on_the_road(&scene, 0));
        if (flying && vehicle->air_ticks == 0) {
            assert_int_equal(scene.course->stations[racer->station].jump, JUMP_LANDING);
            landings++;
        }
    }
    assert_int_equal(landings, scene.setup.track->jumps.count);
}

TEST(it_overtakes_a_slower_car_without_touching_it) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.track = "bay", {"comet", "comet"}, AI_EASY});
    stage_put(&scene, 1, (Mark){60, 0, 30});
    stage_put(&scene, 0, (Mark){40, 0, 30});
    FOR_SECONDS(25) {
        race_step(scene.race, NULL);
        assert_true(!stage_cars_touch(&scene) && is_on_the_road(&scene, 0));
    }
    assert_int_equal(race_racer(scene.race, 0)->position, 1);
}

/* How far left a rival is as it comes to a left-hander, whose line keeps to the right. */
static float inside_m(AiLevel level, float chaser_behind_m) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet"}, level});
    stage_put(&scene, 1, (Mark){200, -4, 40});
    stage_put(&scene, 0, (Mark){200 - chaser_behind_m, -4, 40});
    while (race_racer(scene.race, 1)->distance_m < 370) {
        race_step(scene.race, NULL);
        assert_false(stage_cars_touch(&scene));
    }
    return race_racer(scene.race, 1)->offset_m;
}

TEST(an_expert_covers_the_inside_only_when_it_is_chased_and_a_beginner_never) {
    assert_true(inside_m(AI_EXPERT, 18) > 1);
    assert_true(inside_m(AI_EXPERT, 150) < -2);
    assert_true(inside_m(AI_EASY, 18) < -2);
}

TEST(it_threads_the_one_gap_in_a_pile_up) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet", "fare", "mule"}, AI_EASY});
    abandon(&scene, 1, (Mark){300, -4.5f, .turn_deg = 90});
    abandon(&scene, 2, (Mark){303, -0.5f, .turn_deg = 20});
    abandon(&scene, 3, (Mark){299, 7});
    stage_put(&scene, 0, (Mark){60, -4, 45});
    FOR_SECONDS(9) {
        race_step(scene.race, NULL);
        assert_false(stage_cars_touch(&scene));
    }
    assert_true(race_racer(scene.race, 0)->distance_m > 330);
}

TEST(it_stops_short_of_a_road_that_is_blocked) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "mule", "mule", "mule"}, AI_EASY});
    for (int number = 1; number <= 3; number++)
        abandon(&scene, number, (Mark){300, 5.8f * (float)(number - 2), .turn_deg = 90});
    stage_put(&scene, 0, (Mark){60, -4, 45});
    while (race_car_speed_mps(scene.race, 0) > 0.5f || scene.race->sim.tick == COUNTDOWN_TICKS) {
        race_step(scene.race, NULL);
        assert_false(stage_cars_touch(&scene));
    }
    assert_in_range(race_racer(scene.race, 0)->distance_m, 285, 297);
}

TEST(it_does_not_run_into_a_player_who_stamps_on_the_brakes) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet"}, AI_EXPERT});
    stage_put(&scene, 0, (Mark){100, -3, 40});
    stage_put(&scene, 1, (Mark){86, -3, 40});
    FOR_SECONDS(8) {
        bool stopped = race_car_speed_mps(scene.race, 0) < 2 && tick > 0;
        race_step(scene.race, stopped ? &PARKED : &(Input){.brake = tick > 20 ? 255 : 0});
        assert_false(stage_cars_touch(&scene));
    }
    assert_int_equal(race_racer(scene.race, 1)->position, 1);
}

TEST(sixteen_cars_take_the_first_corner_unharmed_and_without_crawling) {
    const char *const TRACKS[] = {"bay", "harbour"};
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        AUTO(scene_close) Scene scene = {0};
        scene_open(&scene, &(SceneDef){.track = TRACKS[i], .cars = MAX_CARS});
        const PlanStep *plan = ((const Driver *)state_of(&scene, 0, DRIVER))->plan;
        float apex_m = (float)plan[0].apex * scene.course->spacing_m;
        float apex_mps = plan[plan[0].apex].limit_mps[PATH_LINE];
        FOR_SECONDS(25) {
            race_step(scene.race, NULL);
            for (int number = 0; number < MAX_CARS; number++)
                if (fabsf(race_racer(scene.race, number)->distance_m - apex_m) < 80)
                    assert_true(race_car_speed_mps(scene.race, number) > 0.5f * apex_mps);
        }
        for (int number = 0; number < MAX_CARS; number++) {
            assert_true(racer_progress_m(race_racer(scene.race, number), scene.race) > apex_m + 30);
            assert_true(((const Vehicle *)state_of(&scene, number, VEHICLE))->damage.health >
                        0.97f);
        }
    }
}

TEST(it_backs_out_and_turns_round_from_anywhere_without_a_respawn) {
    const Mark MISHAPS[] = {
        {200, 10.5f, .turn_deg = 90},  {200, -10.5f, .turn_deg = -120}, {200, 0, .turn_deg = 180},
        {200, 11.5f, .turn_deg = 175}, {200, -11.5f, .turn_deg = 185},  {200, 0, 25, 160},
        {540, -10, .turn_deg = -70},
    };
    for (size_t i = 0; i < COUNT_OF(MISHAPS); i++) {
        AUTO(scene_close) Scene scene = {0};
        stage_open(&scene, &(StageDef){.cars = {i % 2 ? "mule" : "comet"}});
        stage_put(&scene, 0, MISHAPS[i]);
        const Racer *racer = race_racer(scene.race, 0);
        while (racer->distance_m < MISHAPS[i].distance_m + 50 && race_time_ms(scene.race) < 20000)
            race_step(scene.race, NULL);
        assert_in_range(race_time_ms(scene.race), 0, 19999);
        assert_true(racer->respawns == 0 && is_on_the_road(&scene, 0));
    }
}

TEST(it_goes_round_a_car_that_it_has_stopped_behind) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "mule"}, AI_EASY});
    abandon(&scene, 1, (Mark){205.6f, -4});
    stage_put(&scene, 0, (Mark){200, -4});
    FOR_SECONDS(10) {
        race_step(scene.race, NULL);
        assert_false(stage_cars_touch(&scene));
    }
    assert_true(race_racer(scene.race, 0)->position == 1 &&
                race_racer(scene.race, 0)->respawns == 0);
}

TEST(with_wheels_turning_and_no_ground_gained_it_gives_up_and_respawns) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet"}});
    stage_put(&scene, 0, (Mark){150});
    Pose trap = race_car_pose(scene.race, 0);
    while (race_racer(scene.race, 0)->respawns == 0 && race_time_ms(scene.race) < 30000) {
        Vec3 ahead_mps = quat_rotate(trap.rotation, vec3_scale(VEC3_FORWARD, 5));
        body_place(scene.race->sim.world, scene.race->cars[0], &(BodyMotion){trap, ahead_mps});
        race_step(scene.race, NULL);
    }
    assert_in_range(race_time_ms(scene.race), 10000, 20000);
}

typedef struct {
    int lap_ms, nitro_ticks;
} RivalLap;

static RivalLap lap_at(AiLevel level) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.track = "bay", {"comet", "comet"}, level, 1});
    const Vehicle *vehicle = state_of(&scene, 1, VEHICLE);
    RivalLap lap = {0};
    while (!race_racer(scene.race, 1)->finished && !race_out_of_time(scene.race)) {
        race_step(scene.race, &PARKED);
        lap.nitro_ticks += vehicle->drivetrain.nitro_burning;
    }
    lap.lap_ms = race_racer(scene.race, 1)->last_lap_ms;
    return lap;
}

TEST(each_level_is_clearly_faster_than_the_last_and_the_better_ones_use_nitro) {
    RivalLap laps[AI_LEVEL_COUNT];
    for (AiLevel level = 0; level < AI_LEVEL_COUNT; level++)
        laps[level] = lap_at(level);
    for (AiLevel level = 1; level < AI_LEVEL_COUNT; level++)
        assert_in_range(1000 * laps[level - 1].lap_ms / laps[level].lap_ms, 1025, 1150);
    assert_int_equal(laps[AI_EASY].nitro_ticks, 0);
    assert_true(laps[AI_HARD].nitro_ticks > 2 * TICKS_PER_SECOND);
}

TEST(a_rivals_controls_take_the_players_car_the_same_way) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet"}, AI_EXPERT});
    AUTO(scene_close) Scene copy = {0};
    stage_open(&copy, &(StageDef){.cars = {"comet", "comet"}, AI_EASY});
    stage_put(&scene, 1, (Mark){20});
    stage_put(&copy, 0, (Mark){20});
    FOR_SECONDS(8) {
        race_step(scene.race, &PARKED);
        const Controls *used = state_of(&scene, 1, CONTROLS);
        race_step(copy.race, &(Input){(int8_t)used->steer, (uint8_t)used->throttle,
                                      (uint8_t)used->brake, (uint8_t)used->buttons});
    }
    assert_true(race_racer(scene.race, 1)->distance_m > 150);
    assert_float_equal(race_racer(copy.race, 0)->distance_m, race_racer(scene.race, 1)->distance_m,
                       0.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_follows_the_car_the_surface_and_the_banking),
        cmocka_unit_test(it_slows_for_a_crest_that_would_throw_it_off_the_road),
        cmocka_unit_test(it_flies_each_jump_and_comes_down_on_the_landing),
        cmocka_unit_test(it_overtakes_a_slower_car_without_touching_it),
        cmocka_unit_test(an_expert_covers_the_inside_only_when_it_is_chased_and_a_beginner_never),
        cmocka_unit_test(it_threads_the_one_gap_in_a_pile_up),
        cmocka_unit_test(it_stops_short_of_a_road_that_is_blocked),
        cmocka_unit_test(it_does_not_run_into_a_player_who_stamps_on_the_brakes),
        cmocka_unit_test(sixteen_cars_take_the_first_corner_unharmed_and_without_crawling),
        cmocka_unit_test(it_backs_out_and_turns_round_from_anywhere_without_a_respawn),
        cmocka_unit_test(it_goes_round_a_car_that_it_has_stopped_behind),
        cmocka_unit_test(with_wheels_turning_and_no_ground_gained_it_gives_up_and_respawns),
        cmocka_unit_test(each_level_is_clearly_faster_than_the_last_and_the_better_ones_use_nitro),
        cmocka_unit_test(a_rivals_controls_take_the_players_car_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
