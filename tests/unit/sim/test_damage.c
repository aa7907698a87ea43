#include "tests/support/unit.h"

#include "game/sim/components/body.h"
#include "game/sim/race/checkpoint.h"
#include "tests/support/test_car.h"

/* Its first straight runs along x, with ice up to the walls so that a car meets them as thrown. */
static const ExtraFile RINK[] = {
    {"tracks", "rink",
     "{'name': 'Rink', 'surface': 'ice', 'runoff': 'ice', 'start': 1, 'points': ["
     "{'at': [-200, 0, 0]}, {'at': [0, 0, 0]}, {'at': [200, 0, 0]}, {'at': [400, 0, 0]}, "
     "{'at': [400, 200, 0]}, {'at': [-400, 200, 0]}, {'at': [-400, 0, 0]}]}"},
    {"entities", "plain",
     "{'components': {'vehicle': {}, 'controls': {}, 'racer': {}, 'driver': {}, "
     "'body': {'material': 'metal', 'group': 'cars', 'friction': 0, 'damping': 0}}}"},
    {"cardata", "plain", "{'extends': 'comet', 'entity': 'plain'}"},
    {0},
};

static const Damage *damage_of(const Race *race) {
    return &((const Vehicle *)world_state(race->sim.world, race->cars[0], VEHICLE))->damage;
}

static void open_rink(Scene *scene, const char *car) {
    scene_open(scene, &(SceneDef){RINK, "rink", .car = car});
    scene_drive(scene, COAST, 3);
}

/* Throws the car at the left wall, with `towards` in its own frame pointing at it. */
static void crash(Scene *scene, Vec3 towards, float speed_mps) {
    Station station = course_at(scene->course, 20);
    const Vehicle *vehicle = world_state(scene->race->sim.world, scene->race->cars[0], VEHICLE);
    Pose pose = {
        station_point(&station, station.barrier_m[LEFT] - 2.6f),
        quat_mul(quat_facing(station.left, VEC3_UP), quat_inverse(quat_facing(towards, VEC3_UP)))};
    pose.position.z -= vehicle->physics.ground_z;
    body_place(scene->race->sim.world, scene->race->cars[0],
               &(BodyMotion){pose, vec3_scale(station.left, speed_mps)});
    scene_drive(scene, COAST, 0.2f + 2 / speed_mps);
}

static int deepest_dent(const Damage *damage) {
    int deepest = 0;
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        deepest = damage->dents[panel] > damage->dents[deepest] ? panel : deepest;
    return deepest;
}

TEST(a_hit_dents_the_panel_that_took_it_and_loosens_only_its_flap) {
    const struct {
        Vec3 towards;
        int panel, opposite, flap;
    } HITS[] = {
        {{0, -1, 0}, PANEL_FRONT, PANEL_REAR, FLAP_BONNET},
        {{0, 1, 0}, PANEL_REAR, PANEL_FRONT, FLAP_BOOT},
        {{1, 0, 0}, PANEL_LEFT, PANEL_RIGHT, FLAP_LEFT_DOOR},
        {{-1, 0, 0}, PANEL_RIGHT, PANEL_LEFT, FLAP_RIGHT_DOOR},
        {{0.6f, -1, 0}, PANEL_FRONT_LEFT, PANEL_REAR_RIGHT, FLAP_BONNET},
        {{-0.6f, 1, 0}, PANEL_REAR_RIGHT, PANEL_FRONT_LEFT, FLAP_BOOT},
    };
    for (size_t i = 0; i < COUNT_OF(HITS); i++) {
        AUTO(scene_close) Scene scene = {0};
        open_rink(&scene, "comet");
        crash(&scene, HITS[i].towards, 13);
        const Damage *damage = damage_of(scene.race);
        assert_int_equal(deepest_dent(damage), HITS[i].panel);
        assert_true(damage->dents[HITS[i].panel] > 0.4f && damage->dents[HITS[i].opposite] == 0);
        for (int flap = 0; flap < FLAP_COUNT; flap++)
            assert_int_equal(damage->flaps[flap].state, flap == HITS[i].flap);
    }
}

TEST(a_nudge_is_free_and_hard_hits_tear_the_bonnet_off_and_smoke_in_any_entity_type) {
    AUTO(scene_close) Scene scene = {0};
    open_rink(&scene, "plain");
    const Damage *damage = damage_of(scene.race);
    crash(&scene, VEC3_FORWARD, 1.8f);
    assert_true(damage->health == 1 && damage_smoke(damage) == 0);
    crash(&scene, VEC3_FORWARD, 30);
    assert_int_equal(damage->flaps[FLAP_BONNET].state, FLAP_LOOSE);
    float smoke = damage_smoke(damage);
    crash(&scene, VEC3_FORWARD, 30);
    assert_int_equal(damage->flaps[FLAP_BONNET].state, FLAP_TORN_OFF);
    assert_true(smoke > 0 && damage_smoke(damage) > smoke && damage->dents[PANEL_FRONT] == 1);
}

TEST(damage_is_saved_with_the_race) {
    AUTO(scene_close) Scene scene = {0};
    open_rink(&scene, "comet");
    crash(&scene, VEC3_LEFT, 15);
    AUTO(buffer_free) Buffer saved = {0};
    checkpoint_save(scene.race, &saved);
    AUTO(race_free) Race *restored = NULL;
    RaceDef def = scene_race_def(&scene);
    Error err;
    assert_succeeds(checkpoint_restore(&def, &saved, &restored, &err));
    assert_true(damage_of(restored)->health < 1);
    assert_memory_equal(damage_of(restored), damage_of(scene.race), sizeof(Damage));
}

TEST(landing_on_the_roof_dents_it) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){0});
    dyno_pad_place(car.pad, &(BodyMotion){{{0, 0, 4}, quat_around(VEC3_FORWARD, PI)}});
    test_car_drive(&car, COAST, 1);
    assert_int_equal(deepest_dent(&car.vehicle->damage), PANEL_ROOF);
}

TEST(health_lowers_power_but_a_wreck_still_drives) {
    float gained_mps[3];
    for (int i = 0; i < 3; i++) {
        AUTO(test_car_close) TestCar car = {0};
        test_car_open(&car, &(TestCarDef){.speed_mps = 30});
        car.vehicle->damage.health = 1 - 0.5f * (float)i;
        test_car_drive(&car, FLAT_OUT, 3);
        gained_mps[i] = test_car_speed_mps(&car) - 30;
    }
    assert_true(gained_mps[1] < 0.9f * gained_mps[0] && gained_mps[2] < 0.9f * gained_mps[1]);
    assert_true(gained_mps[2] > 0.5f * gained_mps[0]);
}

static Flap *loosen(TestCar *car, FlapName name) {
    car->vehicle->damage.flaps[name] = (Flap){FLAP_LOOSE, .strain = 0.3f};
    return &car->vehicle->damage.flaps[name];
}

/* The widest that it opens, which must stay within its hinge's limits. */
static float swing(TestCar *car, const Flap *flap, Input input, float seconds) {
    float widest_rad = 0;
    for (int tick = 0; (float)tick < seconds * TICKS_PER_SECOND; tick++) {
        dyno_pad_step(car->pad, input);
        assert_true(flap->angle_rad >= 0 && flap->angle_rad <= FLAP_WIDEST_RAD);
        widest_rad = maxf(widest_rad, flap->angle_rad);
    }
    return widest_rad;
}

TEST(a_loose_door_opens_under_braking_and_on_the_outside_of_a_corner) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){.speed_mps = 14});
    const Flap *left = loosen(&car, FLAP_LEFT_DOOR), *right = loosen(&car, FLAP_RIGHT_DOOR);
    assert_true(swing(&car, right, (Input){127, 40}, 1.5f) > 0.6f && left->angle_rad < 0.1f);
    swing(&car, right, FLAT_OUT, 1.5f);
    assert_true(right->angle_rad < 0.2f);
    assert_true(swing(&car, left, (Input){.brake = 255}, 2) > 1);
}

TEST(the_wind_lifts_a_loose_bonnet_and_then_takes_it) {
    AUTO(test_car_close) TestCar car = {0};
    test_car_open(&car, &(TestCarDef){.speed_mps = 10});
    const Flap *bonnet = loosen(&car, FLAP_BONNET);
    assert_true(swing(&car, bonnet, FLAT_OUT, 2) < 0.1f);
    assert_true(swing(&car, bonnet, FLAT_OUT, 8) == FLAP_WIDEST_RAD);
    assert_int_equal(bonnet->state, FLAP_TORN_OFF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_dents_the_panel_that_took_it_and_loosens_only_its_flap),
        cmocka_unit_test(
            a_nudge_is_free_and_hard_hits_tear_the_bonnet_off_and_smoke_in_any_entity_type),
        cmocka_unit_test(damage_is_saved_with_the_race),
        cmocka_unit_test(landing_on_the_roof_dents_it),
        cmocka_unit_test(health_lowers_power_but_a_wreck_still_drives),
        cmocka_unit_test(a_loose_door_opens_under_braking_and_on_the_outside_of_a_corner),
        cmocka_unit_test(the_wind_lifts_a_loose_bonnet_and_then_takes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
