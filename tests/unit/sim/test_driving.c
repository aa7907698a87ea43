#include "tests/support/unit.h"

#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/snapshot.h"
#include "tests/support/scene.h"

static const Input COAST = {0}, FLAT_OUT = {.throttle = 255};

/* A vast flat ring, with room for any manoeuvre, and sand beside it. */
static const ExtraFile PAD[] = {
    {"tracks", "pad",
     "{'name': 'Pad', 'width_m': 40, 'runoff_m': 40, 'runoff': 'sand', 'start': 1, 'points': ["
     "{'at': [-600, 0, 0]}, {'at': [0, 0, 0]}, {'at': [600, 0, 0]}, {'at': [1200, 0, 0]}, "
     "{'at': [1800, 0, 0]}, {'at': [1800, 900, 0]}, {'at': [-1200, 900, 0]}, {'at': [-1200, 0, "
     "0]}]}"},
    {0},
};

static void open_past_the_countdown(Scene *scene, const char *track) {
    scene_open(scene, &(SceneDef){PAD, track});
    scene_drive(scene, COAST, 3);
}

static const Vehicle *vehicle_of(const Scene *scene) {
    return world_state(scene->race->sim.world, scene->race->cars[0], VEHICLE);
}

static Vec3 local_velocity(const Scene *scene) {
    const Body *body = world_state(scene->race->sim.world, scene->race->cars[0], BODY);
    return quat_rotate(quat_inverse(race_car_pose(scene->race, 0).rotation), body->velocity_mps);
}

static float uprightness(const Scene *scene) {
    return quat_rotate(race_car_pose(scene->race, 0).rotation, VEC3_UP).z;
}

static void accelerate_to(Scene *scene, float speed_mps) {
    while (race_car_speed_mps(scene->race, 0) < speed_mps && scene->race->sim.tick < 5000)
        race_step(scene->race, &FLAT_OUT);
}

TEST(a_car_waits_on_the_grid_at_rest_on_its_springs) {
    AUTO(scene_close) Scene scene = {0};
    scene_open(&scene, &(SceneDef){0});
    Vec3 start = race_car_pose(scene.race, 0).position;
    scene_drive(&scene, FLAT_OUT, 3);
    assert_true(vec3_distance(start, race_car_pose(scene.race, 0).position) < 0.01f);
    const Vehicle *vehicle = vehicle_of(&scene);
    assert_float_equal(vehicle->wheels[0].spring_m, 0.2f - vehicle->physics.sag_m, 0.005f);
    assert_true(vehicle->drivetrain.rpm > 6000);
}

TEST(it_accelerates_brakes_and_reverses_as_a_sports_car_would) {
    AUTO(scene_close) Scene scene = {0};
    open_past_the_countdown(&scene, "pad");
    accelerate_to(&scene, 100 / KMH_PER_MPS);
    assert_in_range(race_time_ms(scene.race), 2500, 4500);
    assert_true(fabsf(race_racer(scene.race, 0)->offset_m) < 0.05f);
    Vec3 from = race_car_pose(scene.race, 0).position;
    while (local_velocity(&scene).y < -0.8f)
        race_step(scene.race, &(Input){.brake = 255});
    assert_in_range(vec3_distance(from, race_car_pose(scene.race, 0).position), 22, 36);
    scene_drive(&scene, (Input){.brake = 255}, 2);
    assert_int_equal(vehicle_of(&scene)->drivetrain.gear, GEAR_REVERSE);
    assert_true(local_velocity(&scene).y > 5);
}

TEST(full_lock_on_a_keyboard_turns_left_without_a_spin_at_any_speed_and_pedal) {
    const Input PEDALS[] = {{127}, {127, 255}, {127, 0, 255}};
    for (int speed_mps = 15; speed_mps <= 60; speed_mps += 15) {
        for (size_t i = 0; i < COUNT_OF(PEDALS); i++) {
            AUTO(scene_close) Scene scene = {0};
            open_past_the_countdown(&scene, "pad");
            accelerate_to(&scene, (float)speed_mps);
            for (int tick = 0; tick < 150 && local_velocity(&scene).y < -8; tick++) {
                race_step(scene.race, &PEDALS[i]);
                assert_true(fabsf(local_velocity(&scene).x / local_velocity(&scene).y) < 0.3f);
            }
            assert_true(race_racer(scene.race, 0)->offset_m > 0.5f);
        }
    }
}

TEST(the_handbrake_starts_a_slide_that_ends_when_the_keys_are_let_go) {
    AUTO(scene_close) Scene scene = {0};
    open_past_the_countdown(&scene, "pad");
    accelerate_to(&scene, 28);
    scene_drive(&scene, (Input){127, .buttons = BUTTON_HANDBRAKE}, 0.5f);
    assert_true(local_velocity(&scene).x < -5);
    scene_drive(&scene, COAST, 1.6f);
    assert_true(fabsf(local_velocity(&scene).x) < 1 && local_velocity(&scene).y < -8);
}

TEST(wheels_feel_the_material_under_them_and_the_contact_table_gives_its_effect) {
    float speeds_mps[2];
    for (int on_sand = 0; on_sand < 2; on_sand++) {
        AUTO(scene_close) Scene scene = {0};
        open_past_the_countdown(&scene, "pad");
        Pose pose = race_car_pose(scene.race, 0);
        pose.position.y += on_sand ? 40 : 0;
        body_place(scene.race->sim.world, scene.race->cars[0], &(BodyMotion){pose});
        scene_drive(&scene, FLAT_OUT, 4);
        assert_string_equal(vehicle_of(&scene)->wheels[3].surface->asset.name,
                            on_sand ? "sand" : "asphalt");
        assert_int_equal(running_effect(scene.race, "sand_spray") != NULL, on_sand);
        speeds_mps[on_sand] = race_car_speed_mps(scene.race, 0);
    }
    assert_in_range(100 * speeds_mps[1] / speeds_mps[0], 15, 50);
}

TEST(a_glancing_blow_on_a_wall_neither_rolls_the_car_nor_stops_it) {
    AUTO(scene_close) Scene scene = {0};
    open_past_the_countdown(&scene, "bay");
    accelerate_to(&scene, 36);
    bool scraped = false;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        race_step(scene.race, &(Input){-127, 255});
        assert_true(uprightness(&scene) > 0.99f);
        scraped |= running_effect(scene.race, "scrape") != NULL;
    }
    assert_true(scraped && race_car_speed_mps(scene.race, 0) > 20);
}

TEST(crossing_the_line_back_and_forth_wins_no_lap) {
    AUTO(scene_close) Scene scene = {0};
    open_past_the_countdown(&scene, "bay");
    int crossings = 0;
    for (int leg = 0; leg < 8; leg++) {
        float sign = leg % 2 ? -1 : 1;
        for (int tick = 0; tick < 2000; tick++) {
            race_step(scene.race, leg % 2 ? &(Input){.brake = 255} : &FLAT_OUT);
            if (sign * course_gap_m(scene.course, 0, race_racer(scene.race, 0)->distance_m) > 2) {
                crossings++;
                break;
            }
        }
    }
    assert_int_equal(crossings, 8);
    assert_int_equal(race_racer(scene.race, 0)->gates_passed, 0);
}

TEST(a_respawn_goes_back_to_the_last_gate_and_waits) {
    AUTO(scene_close) Scene scene = {0};
    open_past_the_countdown(&scene, "bay");
    const Racer *racer = race_racer(scene.race, 0);
    while (racer->gates_passed < 2)
        race_step(scene.race, NULL);
    float gate_m = racer->distance_m;
    scene_drive(&scene, COAST, 1);
    race_step(scene.race, &(Input){.buttons = BUTTON_RESPAWN});
    scene_drive(&scene, FLAT_OUT, 1.1f);
    assert_float_equal(racer->distance_m, gate_m, 1);
    assert_true(racer->respawns == 1 && racer->gates_passed == 2 &&
                race_car_speed_mps(scene.race, 0) < 0.1f);
    while (!racer->finished && !race_out_of_time(scene.race))
        race_step(scene.race, NULL);
    assert_true(racer->finished && racer->respawns == 1);
}

TEST(random_inputs_never_give_a_nan_or_put_a_car_under_the_ground) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        AUTO(scene_close) Scene scene = {0};
        scene_open(&scene, &(SceneDef){.cars = 3});
        Random random = {seed};
        for (int burst = 0; burst < 100; burst++) {
            uint32_t bits = random_next(&random);
            Input input = {(int8_t)bits, bits >> 8 & 7 ? 255 : 0, bits >> 12 & 7 ? 0 : 255,
                           bits >> 16 & 7 ? 0 : BUTTON_HANDBRAKE};
            for (int tick = 0; tick < 90; tick++) {
                race_step(scene.race, burst % 10 < 5 ? NULL : &input);
                const Station *station =
                    &scene.course->stations[race_racer(scene.race, 0)->station];
                Vec3 away = vec3_sub(race_car_pose(scene.race, 0).position, station->center);
                assert_true(vec3_dot(away, station->up) > -0.3f);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_waits_on_the_grid_at_rest_on_its_springs),
        cmocka_unit_test(it_accelerates_brakes_and_reverses_as_a_sports_car_would),
        cmocka_unit_test(full_lock_on_a_keyboard_turns_left_without_a_spin_at_any_speed_and_pedal),
        cmocka_unit_test(the_handbrake_starts_a_slide_that_ends_when_the_keys_are_let_go),
        cmocka_unit_test(
            wheels_feel_the_material_under_them_and_the_contact_table_gives_its_effect),
        cmocka_unit_test(a_glancing_blow_on_a_wall_neither_rolls_the_car_nor_stops_it),
        cmocka_unit_test(crossing_the_line_back_and_forth_wins_no_lap),
        cmocka_unit_test(a_respawn_goes_back_to_the_last_gate_and_waits),
        cmocka_unit_test(random_inputs_never_give_a_nan_or_put_a_car_under_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
