/* The ways in which racing games' physics is known to break. */
#include "tests/support/unit.h"

#include "game/sim/components/body.h"
#include "tests/support/test_car.h"

static Vehicle *vehicle_of(const Scene *scene, int number) {
    return world_state(scene->race->sim.world, scene->race->cars[number], VEHICLE);
}

static const Body *body_of(const Scene *scene, int number) {
    return world_state(scene->race->sim.world, scene->race->cars[number], BODY);
}

static Vec3 up_of(const Scene *scene, int number) {
    return quat_rotate(race_car_pose(scene->race, number).rotation, VEC3_UP);
}

/* On its wheels at this place on the road, turned `angle_rad` to the left and moving nose first. */
static void put(Scene *scene, int number, Vec2 place_m, float angle_rad, float speed_mps) {
    Station station = course_at(scene->course, place_m.x);
    Pose pose = {
        station_point(&station, place_m.y),
        quat_mul(quat_facing(station.forward, station.up), quat_around(VEC3_UP, angle_rad))};
    pose.position =
        vec3_step(pose.position, station.up, -vehicle_of(scene, number)->physics.ground_z);
    body_place(
        scene->race->sim.world, scene->race->cars[number],
        &(BodyMotion){pose, vec3_scale(quat_rotate(pose.rotation, VEC3_FORWARD), speed_mps)});
    race_racer(scene->race, number)->station = course_nearest(scene->course, pose.position);
}

static void open_started(Scene *scene, const SceneDef *def) {
    scene_open(scene, def);
    scene_drive(scene, COAST, 3);
}

/* Rays meet only the upper side of the ground, so this also fails for a NaN. */
static bool is_over_the_ground(const Scene *scene, int number) {
    Vec3 center = pose_to_world(race_car_pose(scene->race, number), body_of(scene, number)->center);
    Ray ray = {center, vec3_step(center, VEC3_UP, -100)};
    physics_cast(scene->race->sim.physics, &ray, 1, GROUP_GROUND);
    return ray.hit;
}

static Quat any_rotation(Random *random) {
    Vec3 axis = random_in_cone(random, PI);
    return quat_around(axis, random_unit(random) * 2 * PI);
}

TEST(a_car_hurled_at_the_ground_any_way_up_does_not_fall_through_or_rebound) {
    Random random = {1};
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name});
        const BodyMotion *motion = &car.pad->chassis.motion;
        for (int fall = 1; fall <= 12; fall++) {
            float speed_mps = 10 * (float)fall;
            Quat rotation = fall % 3 ? any_rotation(&random) : QUAT_IDENTITY;
            dyno_pad_place(car.pad, &(BodyMotion){{{0, 0, 5}, rotation}, {30, 0, -speed_mps}});
            for (int tick = 0; tick < 80; tick++) {
                dyno_pad_step(car.pad, COAST);
                assert_true(pose_to_world(motion->pose, car.vehicle->physics.hull_center).z > 0);
                assert_true(motion->velocity_mps.z < 3 + 0.2f * speed_mps);
            }
        }
    }
}

TEST(no_wall_lets_a_car_through_or_flings_it) {
    for (const char *const *name = NAMES("arrow", "button", "mule"); *name; name++) {
        AUTO(scene_close) Scene scene = {0};
        open_started(&scene, &(SceneDef){.car = *name});
        for (int hit = 0; hit < 36; hit++) {
            float speed_mps = 30 + 30 * (float)(hit % 3), angle_rad = 0.17f * (float)hit;
            put(&scene, 0, (Vec2){47 * (float)hit}, angle_rad, speed_mps);
            for (int tick = 0; tick < 90; tick++) {
                race_step(scene.race, &COAST);
                assert_true(is_over_the_ground(&scene, 0));
                assert_true(race_car_speed_mps(scene.race, 0) < speed_mps + 1);
            }
        }
    }
}

TEST(a_wall_turns_a_car_only_at_a_price_in_speed) {
    AUTO(scene_close) Scene scene = {0};
    open_started(&scene, &(SceneDef){0});
    const float ANGLE_RAD = 0.3f, SPEED_MPS = 40;
    put(&scene, 0, (Vec2){0, course_at(scene.course, 0).barrier_m[LEFT] - 2}, ANGLE_RAD, SPEED_MPS);
    scene_drive(&scene, COAST, 0.4f);
    float along_wall_mps = SPEED_MPS * cosf(ANGLE_RAD);
    assert_in_range(100 * race_car_speed_mps(scene.race, 0) / along_wall_mps, 70, 86);
}

TEST(cars_that_are_deep_in_each_other_part_gently) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(scene_close) Scene scene = {0};
        open_started(&scene, &(SceneDef){.car = *name, .cars = 2});
        for (int overlap = 0; overlap < 6; overlap++) {
            put(&scene, 0, (Vec2){20}, 0, 0);
            put(&scene, 1, (Vec2){20 + 0.4f * (float)overlap, 0.3f}, 0.5f * (float)overlap, 0);
            for (int tick = 0; tick < 40; tick++) {
                race_step(scene.race, &COAST);
                assert_true(race_car_speed_mps(scene.race, 0) < 4 && up_of(&scene, 0).z > 0.9f);
                assert_true(is_over_the_ground(&scene, 0) && is_over_the_ground(&scene, 1));
            }
        }
    }
}

TEST(a_car_rammed_at_speed_is_not_launched_or_rolled) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(scene_close) Scene scene = {0};
        open_started(&scene, &(SceneDef){.car = *name, .cars = 2});
        for (int hit = 0; hit < 8; hit++) {
            put(&scene, 0, (Vec2){10}, 0, 30);
            put(&scene, 1, (Vec2){18, 0.15f * (float)hit}, PI / 4 * (float)hit, 0);
            for (int tick = 0; tick < 100; tick++) {
                race_step(scene.race, &COAST);
                for (int number = 0; number < 2; number++)
                    assert_true(body_of(&scene, number)->velocity_mps.z < 3 &&
                                up_of(&scene, number).z > 0.85f);
            }
        }
        assert_true(vehicle_of(&scene, 0)->damage.health < 1 &&
                    vehicle_of(&scene, 1)->damage.health < 1);
    }
}

TEST(a_flat_road_has_no_bumps_at_its_seams) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name});
        dyno_pad_launch(car.pad, car.vehicle->physics.top_speed_mps);
        test_car_drive(&car, FLAT_OUT, 2);
        for (int tick = 0, contacts; tick < 2 * TICKS_PER_SECOND; tick++) {
            dyno_pad_step(car.pad, FLAT_OUT);
            physics_contacts(car.pad->physics, &contacts);
            assert_true(contacts == 0 && fabsf(car.pad->chassis.motion.velocity_mps.z) < 0.002f);
        }
    }
}

TEST(a_car_on_its_side_or_roof_is_soon_driving_again) {
    for (const char *const *name = NAMES("arrow", "button", "mule"); *name; name++) {
        AUTO(scene_close) Scene scene = {0};
        open_started(&scene, &(SceneDef){.car = *name});
        for (int degrees = 45; degrees <= 180; degrees += 15) {
            /* Beside the wall, where it might come to rest leaning. */
            put(&scene, 0, (Vec2){20, course_at(scene.course, 20).barrier_m[LEFT] - 2}, 0, 0);
            Pose pose = race_car_pose(scene.race, 0);
            pose.position.z += 1.5f;
            pose.rotation =
                quat_mul(pose.rotation, quat_around(VEC3_FORWARD, (float)-degrees * DEGREES));
            body_place(scene.race->sim.world, scene.race->cars[0], &(BodyMotion){pose});
            scene_drive(&scene, COAST, 5);
            assert_true(up_of(&scene, 0).z > 0.98f);
        }
    }
}

TEST(no_surface_traps_a_car) {
    const char *const *SOFT = NAMES("sand", "powder", "grass", "gravel", "ice");
    for (const char *const *surface = SOFT; *surface; surface++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){"fare", "'hp': 30", *surface});
        car.vehicle->damage.health = 0;
        test_car_drive(&car, FLAT_OUT, 8);
        assert_true(test_car_speed_mps(&car) > 2);
    }
}

TEST(a_crooked_jump_lands_on_its_wheels_unhurt_and_stays_down) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name, .speed_mps = 40});
        Pose pose = {{0, 0, 1.5f}, quat_from_degrees((Vec3){-10, 12, 6})};
        dyno_pad_place(car.pad, &(BodyMotion){pose, {0, -40, 5}, {1, 0.5f, 0.3f}});
        do
            dyno_pad_step(car.pad, FLAT_OUT);
        while (car.vehicle->air_ticks > 0);
        assert_true(test_car_up(&car).z > 0.995f);
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            dyno_pad_step(car.pad, FLAT_OUT);
            assert_true(car.vehicle->air_ticks == 0 && fabsf(car.vehicle->slide_rad) < 0.12f);
        }
        assert_true(test_car_speed_mps(&car) > 39 && car.vehicle->damage.health == 1);
    }
}

static Input any_input(Random *random) {
    uint32_t bits = random_next(random);
    uint8_t buttons = (uint8_t)(bits >> 24) & (uint8_t)~BUTTON_RESPAWN;
    return (Input){(int8_t)bits, bits >> 8 & 7 ? 255 : 0, bits >> 12 & 7 ? 0 : 255,
                   bits >> 16 & 3 ? buttons & BUTTON_NITRO : buttons};
}

static void assert_sound(const Vehicle *vehicle) {
    Error err;
    assert_succeeds(fields_check(&VEHICLE_STATE, vehicle, &err));
}

TEST(random_inputs_keep_every_car_sound_and_above_every_circuit) {
    const char *const TRACKS[] = {"bay", "pines", "mesa", "frost", "harbour", "maple"};
    for (size_t i = 0; OUR_CARS[i]; i++) {
        AUTO(scene_close) Scene scene = {0};
        open_started(&scene,
                     &(SceneDef){.track = TRACKS[i % COUNT_OF(TRACKS)], .car = OUR_CARS[i]});
        Random random = {i};
        for (int burst = 0; burst < 90; burst++) {
            if (burst % 5 == 0)
                put(&scene, 0, (Vec2){random_unit(&random) * scene.course->length_m}, 0, 45);
            Input input = any_input(&random);
            for (int tick = 0; tick < 70; tick++) {
                race_step(scene.race, &input);
                assert_true(is_over_the_ground(&scene, 0));
            }
            assert_sound(vehicle_of(&scene, 0));
        }
    }
}

/* One end or the other of the range that a car's file allows. */
static double any_extreme(const char *key, Random *random) {
    const Field *field = schema_find(CAR_KIND.schema, key);
    return random_next(random) & 1 ? field->min : field->max;
}

TEST(cars_at_the_ends_of_every_range_stay_sound) {
    const char *const KEYS[] = {
        "mass",    "hp",      "torque",    "drag",         "roll",       "grip",
        "maxturn", "brakes",  "abs",       "downforce",    "suspention", "suspentionDamping",
        "nitro",   "shift_s", "rear_grip", "front_weight", "final_drive"};
    Random random = {7};
    for (int round = 0; round < 60; round++) {
        AUTO(buffer_free) Buffer changes = {0};
        buffer_printf(&changes, "'size_m': %s", round % 2 ? "[0.4, 0.4, 0.4]" : "[0, 0, 0]");
        for (size_t i = 0; i < COUNT_OF(KEYS); i++)
            buffer_printf(&changes, ", '%s': %g", KEYS[i], any_extreme(KEYS[i], &random));
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){.changes = buffer_text(&changes)});
        test_car_drive(&car, (Input){.buttons = BUTTON_HANDBRAKE}, 1);
        assert_true(vec3_length(car.pad->chassis.motion.spin_radps) < 0.01f);
        for (int burst = 0; burst < 20; burst++) {
            test_car_drive(&car, any_input(&random), 0.6f);
            assert_sound(car.vehicle);
            Vec3 middle =
                pose_to_world(car.pad->chassis.motion.pose, car.vehicle->physics.hull_center);
            if (!(middle.z > 0))
                fail_msg("%s is at %g m", buffer_text(&changes), middle.z);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_hurled_at_the_ground_any_way_up_does_not_fall_through_or_rebound),
        cmocka_unit_test(no_wall_lets_a_car_through_or_flings_it),
        cmocka_unit_test(a_wall_turns_a_car_only_at_a_price_in_speed),
        cmocka_unit_test(cars_that_are_deep_in_each_other_part_gently),
        cmocka_unit_test(a_car_rammed_at_speed_is_not_launched_or_rolled),
        cmocka_unit_test(a_flat_road_has_no_bumps_at_its_seams),
        cmocka_unit_test(a_car_on_its_side_or_roof_is_soon_driving_again),
        cmocka_unit_test(no_surface_traps_a_car),
        cmocka_unit_test(a_crooked_jump_lands_on_its_wheels_unhurt_and_stays_down),
        cmocka_unit_test(random_inputs_keep_every_car_sound_and_above_every_circuit),
        cmocka_unit_test(cars_at_the_ends_of_every_range_stay_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
