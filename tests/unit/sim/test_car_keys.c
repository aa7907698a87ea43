/* Each physical key of a car's file, changed alone, changes what it should in the right direction.
 */
#include "tests/support/unit.h"

#include "common/memory.h"
#include "tests/support/test_car.h"

typedef float Measure(TestCar *car);

static float speed_after(TestCar *car, float from_mps, Input input, float seconds) {
    dyno_pad_launch(car->pad, from_mps);
    test_car_drive(car, input, seconds);
    return test_car_speed_mps(car);
}

static float speed_from_rest(TestCar *car) {
    return speed_after(car, 0, FLAT_OUT, 6);
}

static float launch(TestCar *car) {
    return speed_after(car, 0, FLAT_OUT, 1);
}

static float pull_at_low_revs(TestCar *car) {
    dyno_pad_launch(car->pad, 50);
    car->vehicle->drivetrain.gear = car->car->gears.count;
    test_car_drive(car, (Input){0, 255, .buttons = BUTTON_MANUAL_GEARS}, 2);
    return test_car_speed_mps(car) - 50;
}

static float rpm_at_rest(TestCar *car) {
    test_car_drive(car, COAST, 1);
    return car->vehicle->drivetrain.rpm;
}

static float rpm_in_top_gear(TestCar *car) {
    speed_after(car, 80, FLAT_OUT, 1);
    return car->vehicle->drivetrain.rpm;
}

static float top_of_first_gear(TestCar *car) {
    return speed_after(car, 0, (Input){0, 255, .buttons = BUTTON_MANUAL_GEARS}, 8);
}

static float lost_coasting(TestCar *car) {
    return 60 - speed_after(car, 60, COAST, 2);
}

static float lost_braking(TestCar *car) {
    return 40 - speed_after(car, 40, (Input){.brake = 255}, 2);
}

static float turn_while_braking(TestCar *car) {
    speed_after(car, 35, (Input){.brake = 255}, 1);
    test_car_drive(car, (Input){127, .brake = 255}, 1);
    return car->pad->travel_m.x;
}

static float fast_turn(TestCar *car) {
    speed_after(car, 60, (Input){127, 255}, 2);
    return car->pad->travel_m.x;
}

static float slow_turn(TestCar *car) {
    return 1 / speed_after(car, 4, (Input){127, 20}, 1) * car->pad->chassis.motion.spin_radps.z;
}

static float lost_sliding_sideways(TestCar *car) {
    dyno_pad_place(car->pad, &(BodyMotion){car->pad->chassis.motion.pose, {20, 0, 0}});
    test_car_drive(car, COAST, 0.5f);
    return 20 - test_car_speed_mps(car);
}

static float lean(TestCar *car) {
    speed_after(car, 25, (Input){127, 80}, 2);
    return vec3_length(vec3_on_plane(test_car_up(car), VEC3_UP));
}

static float dive(TestCar *car) {
    speed_after(car, 30, (Input){.brake = 255}, 1.5f);
    return -test_car_up(car).y;
}

static float tail_slide(TestCar *car) {
    speed_after(car, 25, (Input){127, 80}, 2);
    return -car->vehicle->slide_rad;
}

/* How far the body moves up and down in all, after a push. */
static float bouncing(TestCar *car) {
    dyno_pad_place(car->pad, &(BodyMotion){car->pad->chassis.motion.pose, {0, 0, -0.5f}});
    float travel_m = 0;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        dyno_pad_step(car->pad, COAST);
        travel_m += fabsf(car->pad->chassis.motion.velocity_mps.z) * TICK_S;
    }
    return travel_m;
}

static float spin_after_a_blow(TestCar *car) {
    dyno_pad_place(car->pad, &(BodyMotion){car->pad->chassis.motion.pose, .spin_radps = {0, 0, 9}});
    dyno_pad_step(car->pad, COAST);
    return car->pad->chassis.motion.spin_radps.z;
}

static float gained_on_nitro(TestCar *car) {
    return speed_after(car, 50, (Input){0, 255, .buttons = BUTTON_NITRO}, 4) - 50;
}

static float ride_height(TestCar *car) {
    test_car_drive(car, COAST, 1);
    return car->pad->chassis.motion.pose.position.z;
}

static float health_after_a_fall(TestCar *car) {
    dyno_pad_place(car->pad,
                   &(BodyMotion){{{0, 0, 2}, quat_around(VEC3_FORWARD, PI)}, {0, 0, -15}});
    test_car_drive(car, COAST, 0.5f);
    return car->vehicle->damage.health;
}

#define WHEEL(x, y, front, more) "{'xyz': [" #x ", " #y ", 0.15], 'front': " #front ", " more "}"
#define WHEELS(more)                                                                               \
    "'wheels': [" WHEEL(0.82, -1.35, true, more) ", " WHEEL(-0.82, -1.35, true, more) ", " WHEEL(  \
        0.82, 1.35, false, more) ", " WHEEL(-0.82, 1.35, false, more) "]"

static const struct {
    const char *less, *more; /* the two cars' changes, by what the measure should give */
    Measure *measure;
} CASES[] = {
    {"'hp': 200", "'hp': 300", speed_from_rest},
    {"'mass': 2400", "'mass': 1600", speed_from_rest},
    {"'torque': 20", "'torque': 300", pull_at_low_revs},
    {"'idle': 700", "'idle': 1500", rpm_at_rest},
    {"'redline': 5000", "'redline': 7000", rpm_in_top_gear},
    {"'maxrpm': 6800", "'maxrpm': 8500", top_of_first_gear},
    {"'gears': [5, 2, 1]", "'gears': [3.5, 2, 1]", top_of_first_gear},
    {"'final_drive': 4", "'final_drive': 3", top_of_first_gear},
    {"'shift_s': 0.9", "'shift_s': 0.05", speed_from_rest},
    {"'drive': 'front'", "'drive': 'rear'", launch},
    {"'drive': 'rear', 'hp': 900", "'drive': 'all', 'hp': 900", launch},
    {"'drive': 'front', 'front_weight': 0.4", "'drive': 'front', 'front_weight': 0.6", launch},
    {"'drag': 0.2", "'drag': 0.6", lost_coasting},
    {"'drag_area_m2': 0.5", "'drag_area_m2': 1.5", lost_coasting},
    {"'downforce': 0", "'downforce': 4", fast_turn},
    {"'brakes': 0.6", "'brakes': 1.2", lost_braking},
    {"'abs': 0.2", "'abs': 0.01", lost_braking},
    {"'abs': 0, 'brakes': 3", "'abs': 0.01, 'brakes': 3", turn_while_braking},
    {"'grip': 0.15", "'grip': 0.3", fast_turn},
    {"'rear_grip': 1.3", "'rear_grip': 1", tail_slide},
    {WHEELS("'radius': 0.36, 'drift_grip': 0.05"), WHEELS("'radius': 0.36, 'drift_grip': 0.25"),
     lost_sliding_sideways},
    {WHEELS("'radius': 0.3"), WHEELS("'radius': 0.45"), ride_height},
    {WHEELS("'radius': 0.36"), WHEELS("'radius': 0.36, 'suspensionRest': 0.4"), ride_height},
    {"'roll': -0.7", "'roll': 0.3", lean},
    {"'maxturn': 0.3", "'maxturn': 0.6", slow_turn},
    {"'suspention': 400", "'suspention': 120", dive},
    {"'suspentionDamping': 0.9", "'suspentionDamping': 0.15", bouncing},
    {"'maxAngularVelocity': 3", "'maxAngularVelocity': 10", spin_after_a_blow},
    {"'nitro': 0", "'nitro': 0.6", gained_on_nitro},
    {"'nitro_s': 1", "'nitro_s': 4", gained_on_nitro},
    {"'toughness': 0.5", "'toughness': 3", health_after_a_fall},
};

static float measured(const char *changes, Measure *measure) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){.changes = changes});
    return measure(&car);
}

TEST(every_key_has_its_effect) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        float less = measured(CASES[i].less, CASES[i].measure);
        float more = measured(CASES[i].more, CASES[i].measure);
        if (!(more > 0 && more > 1.05f * less))
            fail_msg("%s gives %g, and %s gives %g", CASES[i].less, less, CASES[i].more, more);
    }
}

TEST(a_wheels_axle_sets_its_toe) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){.changes = WHEELS("'radius': 0.36, 'axel': [-1, -0.05, 0]"),
                                      .speed_mps = 5});
    test_car_drive(&car, COAST, 1);
    assert_float_equal(car.vehicle->slide_rad, 0.05f, 0.01f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_has_its_effect),
        cmocka_unit_test(a_wheels_axle_sets_its_toe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
