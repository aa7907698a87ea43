#include "tests/support/unit.h"

#include "tests/support/test_car.h"

static const Input NITRO = {0, 255, .buttons = BUTTON_NITRO};
static const Input BY_HAND = {0, 255, .buttons = BUTTON_MANUAL_GEARS};

/* Holds the button for a while, as a finger does, and gives the gear that results. */
static int shift(TestCar *car, int button) {
    test_car_drive(car, (Input){.buttons = (uint8_t)(BUTTON_MANUAL_GEARS | button)}, 0.1f);
    test_car_drive(car, (Input){.buttons = BUTTON_MANUAL_GEARS}, 0.05f);
    return car->vehicle->drivetrain.gear;
}

TEST(the_automatic_goes_up_and_down_through_every_gear_without_hunting_or_the_limiter) {
    for (const char *const *name = OUR_CARS; *name; name++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){*name});
        const Drivetrain *drivetrain = &car.vehicle->drivetrain;
        int gear = 1;
        while (gear < car.car->gears.count && car.pad->ticks < 60 * TICKS_PER_SECOND) {
            dyno_pad_step(car.pad, FLAT_OUT);
            assert_in_range(drivetrain->gear, gear, gear + 1);
            assert_int_equal(drivetrain->limiter_ticks, 0);
            gear = drivetrain->gear;
        }
        assert_int_equal(gear, car.car->gears.count);
        while (test_car_speed_mps(&car) > 2) {
            dyno_pad_step(car.pad, (Input){.brake = 255});
            assert_in_range(drivetrain->gear, gear - 1, gear);
            gear = drivetrain->gear;
        }
        assert_int_equal(gear, 1);
    }
}

TEST(a_gear_held_by_hand_bounces_off_the_limiter) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){0});
    test_car_drive(&car, BY_HAND, 6);
    const Drivetrain *drivetrain = &car.vehicle->drivetrain;
    int cut_ticks = 0;
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        dyno_pad_step(car.pad, BY_HAND);
        cut_ticks += drivetrain->limiter_ticks > 0;
        assert_true(drivetrain->load == (drivetrain->limiter_ticks ? 0 : 1));
        assert_in_range(drivetrain->rpm, 7400, 7600);
    }
    assert_int_equal(drivetrain->gear, 1);
    assert_in_range(cut_ticks, 30, TICKS_PER_SECOND - 2);
}

TEST(the_lever_moves_one_gear_a_press_and_refuses_what_would_do_harm) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){.speed_mps = 45});
    assert_int_equal(car.vehicle->drivetrain.gear, 3);
    assert_int_equal(shift(&car, BUTTON_SHIFT_UP), 4);
    assert_int_equal(shift(&car, BUTTON_SHIFT_DOWN), 3);
    assert_int_equal(shift(&car, BUTTON_SHIFT_DOWN), 3);
    dyno_pad_launch(car.pad, 10);
    assert_int_equal(shift(&car, BUTTON_SHIFT_DOWN), 1);
}

TEST(by_hand_neutral_revs_freely_and_the_throttle_drives_reverse) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){0});
    test_car_drive(&car, (Input){.brake = 255, .buttons = BUTTON_MANUAL_GEARS}, 1);
    assert_int_equal(shift(&car, BUTTON_SHIFT_DOWN), GEAR_NEUTRAL);
    test_car_drive(&car, BY_HAND, 2);
    assert_true(test_car_speed_mps(&car) < 0.01f && car.vehicle->drivetrain.rpm > 6500);
    assert_int_equal(shift(&car, BUTTON_SHIFT_DOWN), GEAR_REVERSE);
    test_car_drive(&car, BY_HAND, 8);
    assert_in_range(-dyno_pad_speed_mps(car.pad), 10, 17);
    assert_int_equal(shift(&car, BUTTON_SHIFT_UP), GEAR_NEUTRAL);
    assert_int_equal(shift(&car, BUTTON_SHIFT_UP), 1);
}

TEST(nitro_burns_out_does_not_stutter_and_fills_again) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){.speed_mps = 30});
    const Drivetrain *drivetrain = &car.vehicle->drivetrain;
    test_car_drive(&car, (Input){.buttons = BUTTON_NITRO}, 0.5f);
    assert_true(drivetrain->nitro == 1);
    test_car_drive(&car, NITRO, 1.5f);
    assert_true(drivetrain->nitro_burning);
    assert_float_equal(drivetrain->nitro, 0.5f, 0.01f);
    test_car_drive(&car, NITRO, 1.6f);
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        dyno_pad_step(car.pad, NITRO);
        assert_false(drivetrain->nitro_burning);
    }
    test_car_drive(&car, COAST, 22);
    assert_true(drivetrain->nitro == 1);
}

TEST(a_drift_fills_the_bottle_faster) {
    float filled[2];
    for (int drifting = 0; drifting < 2; drifting++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){.speed_mps = 28});
        car.vehicle->drivetrain.nitro = 0;
        test_car_drive(&car, (Input){127, 255, .buttons = drifting ? BUTTON_HANDBRAKE : 0}, 0.3f);
        test_car_drive(&car, (Input){127, 255}, 3);
        filled[drifting] = car.vehicle->drivetrain.nitro;
    }
    assert_true(filled[0] > 0 && filled[1] > 3 * filled[0]);
}

TEST(without_assists_the_wheels_spin_and_the_revs_flare) {
    float slip_mps[2], rpm[2];
    for (int bare = 0; bare < 2; bare++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){"bison", .surface = "snow"});
        test_car_drive(&car, (Input){0, 255, .buttons = bare ? BUTTON_NO_ASSIST : 0}, 1.5f);
        slip_mps[bare] = car.vehicle->wheels[2].slip_mps;
        rpm[bare] = car.vehicle->drivetrain.rpm;
        assert_true(fabsf(car.vehicle->wheels[0].slip_mps) < 0.1f);
        assert_int_equal(car.vehicle->wheels[2].skid > 0.9f, bare);
    }
    assert_true(slip_mps[0] < 1.5f && slip_mps[1] > 10 && rpm[1] > 1.5f * rpm[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_automatic_goes_up_and_down_through_every_gear_without_hunting_or_the_limiter),
        cmocka_unit_test(a_gear_held_by_hand_bounces_off_the_limiter),
        cmocka_unit_test(the_lever_moves_one_gear_a_press_and_refuses_what_would_do_harm),
        cmocka_unit_test(by_hand_neutral_revs_freely_and_the_throttle_drives_reverse),
        cmocka_unit_test(nitro_burns_out_does_not_stutter_and_fills_again),
        cmocka_unit_test(a_drift_fills_the_bottle_faster),
        cmocka_unit_test(without_assists_the_wheels_spin_and_the_revs_flare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
