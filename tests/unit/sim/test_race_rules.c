#include "tests/support/unit.h"

#include "common/memory.h"
#include "game/sim/components/body.h"
#include "tests/support/stage.h"

static const Input PARKED = {.buttons = BUTTON_HANDBRAKE}, RESPAWN = {.buttons = BUTTON_RESPAWN};

static float gate_m(const Scene *scene, int gate) {
    return (float)course_gate_station(scene->course, gate) * scene->course->spacing_m;
}

static void autopilot(Scene *scene, float seconds) {
    for (int tick = 0; tick < (int)(seconds * TICKS_PER_SECOND); tick++)
        race_step(scene->race, NULL);
}

static const Racer *open_alone(Scene *scene, const char *track) {
    stage_open(scene, &(StageDef){.track = track, {"comet"}});
    return race_racer(scene->race, 0);
}

TEST(a_gate_counts_once_and_only_forwards) {
    AUTO(scene_close) Scene scene = {0};
    const Racer *racer = open_alone(&scene, NULL);
    for (int round = 0; round < 3; round++) {
        stage_fling(&scene, 0, (Mark){gate_m(&scene, 1) + 5, 0, 15, 180});
        scene_drive(&scene, (Input){0}, 1);
        assert_int_equal(racer->gates_passed, round > 0);
        stage_fling(&scene, 0, (Mark){gate_m(&scene, 1) - 5, 0, 15});
        scene_drive(&scene, (Input){0}, 1);
        assert_int_equal(racer->gates_passed, 1);
    }
}

TEST(a_lap_the_wrong_way_is_warned_of_and_gains_nothing) {
    AUTO(scene_close) Scene scene = {0};
    const Racer *racer = open_alone(&scene, NULL);
    for (int gate = scene.setup.track->gates - 1; gate >= 0; gate--) {
        stage_fling(&scene, 0, (Mark){gate_m(&scene, gate) + 4, 0, 10, 180});
        scene_drive(&scene, (Input){0}, 0.7f);
        assert_true(racer->wrong_way && !racer->missed_gate && racer->gates_passed == 0);
        assert_true(racer_progress_m(racer, scene.race) < 0);
    }
    stage_fling(&scene, 0, (Mark){-8, 0, 15});
    scene_drive(&scene, (Input){0}, 1);
    assert_true(!racer->wrong_way && racer->gates_passed == 0 && racer->last_lap_ms == 0);
}

TEST(backing_up_is_not_the_wrong_way) {
    AUTO(scene_close) Scene scene = {0};
    const Racer *racer = open_alone(&scene, NULL);
    stage_put(&scene, 0, (Mark){150});
    scene_drive(&scene, (Input){.brake = 255}, 3);
    assert_true(racer->distance_m < 145 && !racer->wrong_way);
}

TEST(a_gate_counts_along_the_wall_in_the_air_and_at_any_speed) {
    const Mark WAYS[] = {{-3, 12, 20}, {-3, -12, 20}, {-3, 0, 20, .up_m = 12}, {-3, 0, 140}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        AUTO(scene_close) Scene scene = {0};
        const Racer *racer = open_alone(&scene, NULL);
        Mark mark = WAYS[i];
        mark.distance_m += gate_m(&scene, 1);
        stage_put(&scene, 0, mark);
        scene_drive(&scene, (Input){0}, 0.4f);
        assert_true(racer->gates_passed == 1 && !racer->missed_gate);
    }
}

TEST(a_car_flung_past_a_gate_is_told_gains_no_place_and_can_go_back_for_it) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet"}, AI_EASY});
    const Racer *racer = race_racer(scene.race, 0);
    stage_put(&scene, 1, (Mark){gate_m(&scene, 1) + 5, 4});
    stage_fling(&scene, 0, (Mark){gate_m(&scene, 2) - 5, 0, 15});
    scene_drive(&scene, (Input){0}, 1);
    assert_true(racer->missed_gate && racer->gates_passed == 0 && racer->position == 2);
    stage_fling(&scene, 0, (Mark){gate_m(&scene, 1) - 5, -4, 15});
    scene_drive(&scene, (Input){0}, 1);
    assert_true(!racer->missed_gate && racer->gates_passed == 1);
}

TEST(the_ai_respawns_for_a_missed_gate_and_its_lap_counts) {
    AUTO(scene_close) Scene scene = {0};
    const Racer *racer = open_alone(&scene, NULL);
    stage_fling(&scene, 0, (Mark){gate_m(&scene, 1) + 30, 0, 15});
    autopilot(&scene, 55);
    assert_true(racer->respawns == 1 && racer->best_lap == 1);
}

TEST(a_respawn_never_gains_ground) {
    const char *const TRACKS[] = {"mesa", "harbour"};
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        AUTO(scene_close) Scene scene = {0};
        const Racer *racer = open_alone(&scene, TRACKS[i]);
        Random random = {i};
        for (int round = 0; round < 30; round++) {
            float distance_m = round ? random_between(&random, 0, scene.course->length_m) : -20;
            stage_put(&scene, 0, (Mark){distance_m, .up_m = 0.3f});
            if (round % 2) /* it has gone back through its last gate */
                stage_fling(&scene, 0, (Mark){distance_m - 200, .up_m = 0.3f});
            race_step(scene.race, &PARKED);
            float before_m = racer_progress_m(racer, scene.race);
            race_step(scene.race, &RESPAWN);
            assert_true(racer_progress_m(racer, scene.race) < before_m + 0.1f);
            assert_true(racer->respawns == round + 1 && !racer->missed_gate);
            scene_drive(&scene, PARKED, 1.25f);
        }
    }
}

TEST(a_respawn_lands_beside_a_rival_and_is_never_hit) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "mule", "comet"}, AI_EASY});
    stage_put(&scene, 0, (Mark){gate_m(&scene, 1) + 40});
    stage_put(&scene, 1, (Mark){gate_m(&scene, 1)});
    race_step(scene.race, &RESPAWN);
    const Racer *racer = race_racer(scene.race, 0);
    assert_true(racer->ghostly && fabsf(racer->offset_m) > 4);
    /* The other arrives just as the wait ends. */
    stage_put(&scene, 2, (Mark){gate_m(&scene, 1) - 60, racer->offset_m, 45});
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        race_step(scene.race, &PARKED);
        assert_false(stage_cars_touch(&scene));
    }
    assert_false(racer->ghostly);
}

TEST(a_respawn_at_any_gate_near_a_jump_gets_over_it) {
    static const ExtraFile GATED[] = {{"tracks", "gated", "{'extends': 'mesa', 'gates': 64}"}, {0}};
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){GATED, "gated", {"button"}});
    const Racer *racer = race_racer(scene.race, 0);
    int tried = 0;
    for (int gate = 1; gate < 64; gate++) {
        if (scene.course->stations[course_gate_station(scene.course, gate)].jump == JUMP_NONE)
            continue;
        stage_put(&scene, 0, (Mark){gate_m(&scene, gate) + 1, .up_m = 0.5f});
        race_step(scene.race, &RESPAWN);
        assert_int_equal(scene.course->stations[racer->station].jump, JUMP_NONE);
        int deadline = scene.race->sim.tick + 25 * TICKS_PER_SECOND;
        while (racer->gates_passed < gate + 2 && scene.race->sim.tick < deadline)
            race_step(scene.race, NULL);
        assert_true(racer->gates_passed == gate + 2 && racer->respawns == ++tried);
    }
    assert_true(tried >= 4);
}

TEST(a_car_over_the_wall_or_on_its_roof_is_put_back) {
    AUTO(scene_close) Scene scene = {0};
    const Racer *racer = open_alone(&scene, NULL);
    stage_put(&scene, 0, (Mark){150, 25});
    scene_drive(&scene, PARKED, 1.5f);
    assert_true(racer->respawns == 1 && fabsf(racer->offset_m) < 1);
    Pose pose = race_car_pose(scene.race, 0);
    pose = (Pose){vec3_step(pose.position, VEC3_UP, 1.5f),
                  quat_mul(pose.rotation, quat_around(VEC3_FORWARD, PI))};
    body_place(scene.race->sim.world, scene.race->cars[0], &(BodyMotion){pose});
    scene_drive(&scene, PARKED, 3);
    assert_int_equal(racer->respawns, 2);
}

/* The stations where the road passes under itself, and over. */
static void find_crossing(const Course *course, int *under, int *over) {
    float nearest_m = INFINITY;
    for (int low = 0; low < course->count; low++) {
        for (int high = 0; isfinite(course->stations[low].headroom_m) && high < course->count;
             high++) {
            Vec3 apart = vec3_sub(course->stations[high].center, course->stations[low].center);
            if (apart.z > LEAST_HEADROOM_M - 1 && vec3_length(apart) < nearest_m) {
                nearest_m = vec3_length(apart);
                *under = low;
                *over = high;
            }
        }
    }
    assert_true(nearest_m < 15);
}

TEST(at_a_bridge_cars_keep_their_places_and_take_no_notice_of_each_other) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.track = "harbour", {"comet", "comet"}, AI_EXPERT});
    int levels[2] = {0};
    find_crossing(scene.course, &levels[0], &levels[1]);
    for (int number = 0; number < 2; number++)
        stage_put(&scene, number,
                  (Mark){(float)levels[number] * scene.course->spacing_m - 25, 0, 25});
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND / 2; tick++) {
        race_step(scene.race, NULL);
        for (int number = 0; number < 2; number++) {
            const Racer *racer = race_racer(scene.race, number);
            assert_int_equal(racer->position, levels[number] > levels[!number] ? 1 : 2);
            assert_true(abs(racer->station - levels[number]) < 12 && racer->respawns == 0);
            assert_true(race_car_speed_mps(scene.race, number) > 22);
        }
    }
    assert_true(race_racer(scene.race, 0)->station > levels[0]);
}

TEST(gaps_agree_with_the_clock_at_every_gate) {
    enum { CARS = 3, GATES = 8 };
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"button", "arrow", "fare"}, AI_HARD, 1});
    int times_ms[GATES + 1][CARS] = {0}, seen[CARS] = {0}, arrived[GATES + 1] = {0};
    while (!race_all_finished(scene.race) && !race_out_of_time(scene.race)) {
        race_step(scene.race, NULL);
        for (int number = 0; number < CARS; number++) {
            const Racer *racer = race_racer(scene.race, number);
            if (racer->gates_passed == seen[number])
                continue;
            int gate = ++seen[number], place = arrived[gate]++;
            times_ms[gate][place] = racer->gate_ms;
            assert_int_equal(racer->position, place + 1);
            assert_float_equal(racer->gap_leader_ms, racer->gate_ms - times_ms[gate][0], 40);
            assert_float_equal(racer->gap_ahead_ms,
                               place ? racer->gate_ms - times_ms[gate][place - 1] : 0, 40);
        }
    }
    assert_true(arrived[GATES] == CARS && race_racer(scene.race, 0)->gap_leader_ms > 3000);
}

TEST(a_parked_cars_gap_grows_with_the_clock_until_it_is_lapped) {
    AUTO(scene_close) Scene scene = {0};
    stage_open(&scene, &(StageDef){.cars = {"comet", "comet"}, AI_EXPERT});
    const Racer *racer = race_racer(scene.race, 0);
    stage_put(&scene, 0, (Mark){100, 10});
    scene_drive(&scene, PARKED, 10);
    int gap_ms = racer->gap_leader_ms;
    scene_drive(&scene, PARKED, 10);
    assert_float_equal(racer->gap_leader_ms - gap_ms, 10000, 30);
    assert_int_equal(racer->laps_behind, 0);
    scene_drive(&scene, PARKED, 35);
    assert_int_equal(racer->laps_behind, 1);
}

TEST(splits_compare_with_the_best_lap_so_far) {
    AUTO(scene_close) Scene scene = {0};
    const Racer *racer = open_alone(&scene, NULL);
    const int32_t *splits_ms = scene.race->splits_ms;
    while (racer->gates_passed < 8 + 2) {
        race_step(scene.race, NULL);
        assert_int_equal(racer->has_split_delta, racer->gates_passed > 8);
    }
    assert_int_equal(racer->split_delta_ms, splits_ms[9] - splits_ms[7] - splits_ms[1]);
    assert_true(racer->split_delta_ms < -1000); /* a flying start against a standing one */
    while (racer->gates_passed < 16 + 1)
        race_step(scene.race, NULL);
    assert_true(racer->best_lap == 2 && racer->best_lap_ms == splits_ms[15] - splits_ms[7]);
    assert_int_equal(racer->split_delta_ms,
                     splits_ms[16] - splits_ms[15] - (splits_ms[8] - splits_ms[7]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_counts_once_and_only_forwards),
        cmocka_unit_test(a_lap_the_wrong_way_is_warned_of_and_gains_nothing),
        cmocka_unit_test(backing_up_is_not_the_wrong_way),
        cmocka_unit_test(a_gate_counts_along_the_wall_in_the_air_and_at_any_speed),
        cmocka_unit_test(a_car_flung_past_a_gate_is_told_gains_no_place_and_can_go_back_for_it),
        cmocka_unit_test(the_ai_respawns_for_a_missed_gate_and_its_lap_counts),
        cmocka_unit_test(a_respawn_never_gains_ground),
        cmocka_unit_test(a_respawn_lands_beside_a_rival_and_is_never_hit),
        cmocka_unit_test(a_respawn_at_any_gate_near_a_jump_gets_over_it),
        cmocka_unit_test(a_car_over_the_wall_or_on_its_roof_is_put_back),
        cmocka_unit_test(at_a_bridge_cars_keep_their_places_and_take_no_notice_of_each_other),
        cmocka_unit_test(gaps_agree_with_the_clock_at_every_gate),
        cmocka_unit_test(a_parked_cars_gap_grows_with_the_clock_until_it_is_lapped),
        cmocka_unit_test(splits_compare_with_the_best_lap_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
