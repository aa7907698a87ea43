#include "tests/support/unit.h"

#include "game/sim/car/car_limits.h"
#include "game/sim/dyno/dyno.h"
#include "tests/support/test_car.h"

static int ticks_to_steer(TestCar *car, int8_t input) {
    int start = car->pad->ticks;
    while (car->vehicle->steer != (float)input / INPUT_FULL_STEER && car->pad->ticks < 1000)
        dyno_pad_step(car->pad, (Input){input});
    return car->pad->ticks - start;
}

TEST(keys_are_ramped_and_a_stick_is_followed_at_once_and_exactly) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){0});
    assert_int_equal(ticks_to_steer(&car, 127), 27);
    assert_in_range(ticks_to_steer(&car, 0), 12, 13);
    assert_in_range(ticks_to_steer(&car, -64), 1, 4);
    assert_int_equal(ticks_to_steer(&car, -63), 1);
}

TEST(counter_steer_is_twice_as_fast) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){0});
    dyno_pad_place(car.pad, &(BodyMotion){car.pad->chassis.motion.pose, {10, -25, 0}});
    assert_int_equal(ticks_to_steer(&car, 127), 14);
}

TEST(more_stick_always_turns_harder_and_weight_moves_to_the_outside) {
    float last_radps = 0;
    for (int steer = 15; steer < 127; steer += 25) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){.speed_mps = 35});
        test_car_drive(&car, (Input){(int8_t)steer, 60}, 2);
        assert_true(car.pad->chassis.motion.spin_radps.z > last_radps);
        assert_true(car.vehicle->wheels[1].spring_m < car.vehicle->wheels[0].spring_m);
        last_radps = car.pad->chassis.motion.spin_radps.z;
    }
}

TEST(no_tyre_scrubs_at_full_lock_in_a_car_park) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name, .speed_mps = 4});
        test_car_drive(&car, (Input){127, 1}, 1);
        float turned_in_mps = test_car_speed_mps(&car);
        test_car_drive(&car, (Input){127, 1}, 1);
        assert_true(test_car_speed_mps(&car) > 0.95f * turned_in_mps);
    }
}

/* Sees the slide a quarter of a second late, and has only keys: opposite lock until it looks
 * straight. Returns the widest slide, and fails unless the car ends up running true. */
static float catch_slide(TestCar *car, uint8_t throttle, uint8_t buttons) {
    enum { REACTION_TICKS = TICKS_PER_SECOND / 4 };
    float seen_rad[REACTION_TICKS] = {0}, widest_rad = 0;
    test_car_drive(car, (Input){127, .buttons = buttons | BUTTON_HANDBRAKE}, 0.35f);
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        float *late_rad = &seen_rad[tick % REACTION_TICKS];
        int key = tick < REACTION_TICKS ? 1 : (*late_rad > 0.15f) - (*late_rad < -0.15f);
        dyno_pad_step(car->pad, (Input){(int8_t)(127 * key), throttle, .buttons = buttons});
        *late_rad = car->vehicle->slide_rad;
        widest_rad = maxf(widest_rad, fabsf(*late_rad));
    }
    if (fabsf(car->vehicle->slide_rad) > 0.03f || dyno_pad_speed_mps(car->pad) < 3)
        fail_msg("%s on %s with buttons %d ends at %g rad and %g m/s", car->car->title,
                 car->vehicle->wheels[0].surface->asset.name, buttons, car->vehicle->slide_rad,
                 dyno_pad_speed_mps(car->pad));
    return widest_rad;
}

TEST(a_slow_driver_with_keys_catches_a_slide_in_every_car) {
    const TestCarDef PLACES[] = {
        {.speed_mps = 20}, {.speed_mps = 45}, {.surface = "snow", .speed_mps = 25}};
    for (const char *const *name = OUR_CARS; *name; name++) {
        for (size_t i = 0; i < 2 * COUNT_OF(PLACES); i++) {
            TestCarDef def = PLACES[i / 2];
            def.name = *name;
            AUTO(test_car_close) TestCar car = {0};
            test_car_open(&car, &def);
            /* With the assists the foot can stay down. Without them it has to lift. */
            float widest_rad =
                i % 2 ? catch_slide(&car, 0, BUTTON_NO_ASSIST) : catch_slide(&car, 255, 0);
            if (widest_rad < 0.12f || widest_rad > (i % 2 ? 1.1f : 0.6f))
                fail_msg("%s in case %zu slid %g rad", *name, i, widest_rad);
        }
    }
}

TEST(flat_out_at_full_lock_spins_a_muscle_car_only_without_the_assists) {
    for (int bare = 0; bare < 2; bare++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){"bison", .speed_mps = 15});
        float widest_rad = 0;
        for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
            dyno_pad_step(car.pad, (Input){127, 255, .buttons = bare ? BUTTON_NO_ASSIST : 0});
            widest_rad = maxf(widest_rad, fabsf(car.vehicle->slide_rad));
        }
        assert_true(bare ? widest_rad > 1 : widest_rad < 0.2f);
    }
}

TEST(power_holds_a_drift_unless_it_goes_to_the_front_wheels) {
    for (const char *const *name = NAMES("comet", "pip", "button"); *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name, .speed_mps = 28});
        test_car_drive(&car, (Input){127, 255, .buttons = BUTTON_HANDBRAKE}, 0.3f);
        test_car_drive(&car, (Input){127, 255}, 3);
        assert_int_equal(car.vehicle->slide_rad < -0.18f, car.car->drive != DRIVE_FRONT);
        assert_true(test_car_speed_mps(&car) > 24);
        test_car_drive(&car, FLAT_OUT, 1.2f);
        assert_true(fabsf(car.vehicle->slide_rad) < 0.03f);
    }
}

TEST(no_car_tips_over_or_spins_in_a_slalom_of_any_rhythm) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name, .speed_mps = 30});
        for (int swerve = 0; swerve < 24; swerve++) {
            Input input = {swerve % 2 ? 127 : -127, 255, swerve % 7 == 6 ? 255 : 0};
            for (int tick = 0; tick < 20 + 5 * swerve; tick++) {
                dyno_pad_step(car.pad, input);
                assert_true(test_car_up(&car).z > 0.985f && fabsf(car.vehicle->slide_rad) < 0.25f);
            }
        }
    }
}

TEST(the_limits_that_the_ai_plans_by_are_what_the_car_does) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name});
        const CarPhysics *physics = &car.vehicle->physics;
        const float HUNDRED_MPS = 100 / KMH_PER_MPS, STEP_MPS = HUNDRED_MPS / 100;
        float sprint_s = 0, stop_m = 0;
        for (int step = 0; step < 100; step++) {
            float speed_mps = ((float)step + 0.5f) * STEP_MPS;
            CarLimits limits = car_limits(car.car, physics, NULL, speed_mps);
            sprint_s += STEP_MPS / limits.accelerate;
            stop_m += STEP_MPS * speed_mps / limits.brake;
        }
        int changes = gearing_best_gear(car.car, physics, HUNDRED_MPS) - 1;
        sprint_s += (float)changes * car.car->shift_s;
        float corner_g = car_limits(car.car, physics, NULL, HUNDRED_MPS).corner / GRAVITY_MPS2;
        RoadTest driven = dyno_road_test(car.car);
        assert_float_equal((driven.zero_to_100_s / sprint_s), 1, 0.05f);
        assert_float_equal((driven.braking_100_m / stop_m), 1, 0.05f);
        assert_float_equal((driven.cornering_g / corner_g), 1, 0.05f);
        assert_float_equal((driven.top_speed_kmh / KMH_PER_MPS / physics->top_speed_mps), 1, 0.03f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_ramped_and_a_stick_is_followed_at_once_and_exactly),
        cmocka_unit_test(counter_steer_is_twice_as_fast),
        cmocka_unit_test(more_stick_always_turns_harder_and_weight_moves_to_the_outside),
        cmocka_unit_test(no_tyre_scrubs_at_full_lock_in_a_car_park),
        cmocka_unit_test(a_slow_driver_with_keys_catches_a_slide_in_every_car),
        cmocka_unit_test(flat_out_at_full_lock_spins_a_muscle_car_only_without_the_assists),
        cmocka_unit_test(power_holds_a_drift_unless_it_goes_to_the_front_wheels),
        cmocka_unit_test(no_car_tips_over_or_spins_in_a_slalom_of_any_rhythm),
        cmocka_unit_test(the_limits_that_the_ai_plans_by_are_what_the_car_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
