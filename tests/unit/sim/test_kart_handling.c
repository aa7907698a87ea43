#include "game/sim/kart/handling.h"
#include "game/sim/race/checkpoint.h"
#include "tests/support/karting.h"
#include "tests/support/unit.h"

#define START ((Vec2){-400, 0})
#define TOP_MPS 25.0f

#define KARTING(...)                                                                               \
    AUTO(karting_close) Karting karting;                                                           \
    karting_open(&karting, &(KartingDef){__VA_ARGS__});                                            \
    Kart *kart = karting_kart(&karting, 0)

static float speed_after(const KartingDef *def, float from_mps, float seconds) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, def);
    karting_place(&karting, 0, START, from_mps);
    karting_run(&karting, seconds);
    return race_car_speed_mps(karting.race, 0);
}

TEST(a_kart_reaches_its_top_speed_brakes_and_reverses) {
    KARTING(0);
    karting_place(&karting, 0, START, 0.1f);
    karting_run(&karting, 5);
    assert_float_equal(kart->speed_mps, TOP_MPS, 0.1f);
    assert_float_equal(karting_position(&karting, 0).y, 0, 0.01f);
    karting.inputs[0] = (Input){.brake = INPUT_FULL_PEDAL};
    karting_run(&karting, 2.5f);
    assert_float_equal(kart->speed_mps, -8, 0.1f);
}

TEST(its_turning_circle_grows_with_speed) {
    const Vec2 RADIUS_M_BY_SPEED[] = {{10, 7.5f}, {22.5f, 13.75f}};
    for (size_t i = 0; i < COUNT_OF(RADIUS_M_BY_SPEED); i++) {
        KARTING(0);
        Vec2 expected = RADIUS_M_BY_SPEED[i];
        karting_place(&karting, 0, (Vec2){-400, -17}, expected.x);
        karting.inputs[0] = (Input){INPUT_FULL_STEER, (uint8_t)(expected.x / 22.5f * 255)};
        karting_run(&karting, 1.5f);
        float turn_radps = karter_of(karting.race, 0).body->spin_radps.z;
        assert_float_equal(kart->speed_mps / turn_radps, expected.y, 0.4f);
    }
}

/* Round and round, with the wheel half way in. */
static Boost boost_for_drifting(const char *parts, float seconds) {
    KARTING(.parts = parts);
    karting_place(&karting, 0, (Vec2){-400, -19}, TOP_MPS);
    karting.inputs[0] = (Input){INPUT_FULL_STEER, INPUT_FULL_PEDAL, 0, BUTTON_HANDBRAKE};
    karting_run(&karting, 0.15f);
    assert_true(kart->air_ticks > 0 && kart->height_m > 0.2f);
    while (!kart->drift)
        karting_run(&karting, TICK_S);
    assert_int_equal(kart->drift, 1);
    karting_run(&karting, seconds);
    karting.inputs[0].buttons = 0;
    karting_run(&karting, TICK_S);
    assert_int_equal(kart->drift, 0);
    return (Boost){kart->boost_ticks ? kart->boost_mps : 0, (float)kart->boost_ticks * TICK_S};
}

TEST(a_drift_starts_with_a_hop_and_pays_by_how_long_it_was_held) {
    assert_true(boost_for_drifting(NULL, 0.9f).speed_mps == 0);
    assert_true(boost_for_drifting("spoiler", 0.9f).speed_mps == 4.5f);
    Boost small = boost_for_drifting(NULL, 1.1f), large = boost_for_drifting(NULL, 3.1f);
    assert_true(small.speed_mps == 4.5f && large.speed_mps == 6.5f);
    assert_float_equal(small.seconds, 3, 0.02f);
    assert_float_equal(large.seconds, 4, 0.02f);
    assert_float_equal(boost_for_drifting("torque", 1.1f).seconds, 3.6f, 0.02f);
}

static float distance_after_the_start_m(float throttle_before_s) {
    KARTING(.counting_down = true);
    float from_m = karting_position(&karting, 0).x;
    karting_run(&karting, 3 - throttle_before_s);
    karting.inputs[0].throttle = INPUT_FULL_PEDAL;
    karting_run(&karting, throttle_before_s);
    assert_true(kart->speed_mps == 0);
    karting_run(&karting, 2);
    return karting_position(&karting, 0).x - from_m;
}

TEST(only_a_well_timed_start_is_boosted) {
    float plain_m = distance_after_the_start_m(0);
    assert_true(distance_after_the_start_m(0.6f) > plain_m + 15);
    assert_float_equal(distance_after_the_start_m(2), plain_m, 0.1f);
}

TEST(following_closely_gives_a_slipstream_and_driving_beside_does_not) {
    for (int aside_m = 0; aside_m <= 4; aside_m += 4) {
        KARTING(.karts = 2);
        karting_place(&karting, 0, START, TOP_MPS);
        karting_place(&karting, 1, (Vec2){START.x + 10, (float)aside_m}, TOP_MPS);
        karting_run(&karting, 1.8f);
        assert_int_equal(kart->speed_mps > TOP_MPS + 4, aside_m == 0);
    }
}

TEST(a_trick_pays_on_a_clean_landing_and_costs_on_a_bad_one) {
    const float WAITS_S[] = {0.2f, 0.95f};
    for (int late = 0; late < 2; late++) {
        KARTING(0);
        karting_place(&karting, 0, START, TOP_MPS);
        Karter karter = karter_of(karting.race, 0);
        kart_leap(&karter, 8.5f);
        karting_run(&karting, WAITS_S[late]);
        karting_tap(&karting, 0, BUTTON_HANDBRAKE);
        assert_int_equal(kart->trick, TRICK_FLIP);
        karting_run(&karting, 1.6f - WAITS_S[late]);
        assert_int_equal(kart->tally.tricks, !late);
        assert_true(late ? kart->speed_mps < TOP_MPS / 2 : kart->speed_mps > TOP_MPS + 5);
    }
}

TEST(every_tyre_meets_every_surface_as_the_workshop_says) {
    const char *SURFACES[] = {"asphalt", "water", "sand", "sticky", "ice", "grass"};
    const struct {
        const char *wheels;
        const char *at_home; /* a letter for each surface: fast, slow or under */
    } TYRES[] = {{"road", "fussss"},
                 {"fish", "ffssss"},
                 {"crab", "fufsss"},
                 {"octopus", "fusfss"},
                 {"spike", "fussff"}};
    for (size_t tyre = 0; tyre < COUNT_OF(TYRES); tyre++) {
        for (size_t surface = 0; surface < COUNT_OF(SURFACES); surface++) {
            KARTING(SURFACES[surface], .parts = TYRES[tyre].wheels);
            karting_place(&karting, 0, START, TOP_MPS);
            karting_run(&karting, 1.5f);
            char found = race_racer(karting.race, 0)->respawns ? 'u'
                         : kart->speed_mps > TOP_MPS - 0.1f    ? 'f'
                         : kart->speed_mps < TOP_MPS - 2       ? 's'
                                                               : '?';
            if (found != TYRES[tyre].at_home[surface])
                fail_msg("%s on %s: %c, at %g m/s", TYRES[tyre].wheels, SURFACES[surface], found,
                         (double)kart->speed_mps);
        }
    }
}

static float distance_from_a_boost_m(const char *surface, bool hopping) {
    KARTING(surface);
    karting_place(&karting, 0, START, TOP_MPS + 8);
    for (int tick = 0; tick < ticks_in(5); tick++) {
        bool landed = tick > 0 && kart->air_ticks == 0 && kart->rise_ticks == 0;
        karting.inputs[0].buttons = hopping && landed ? BUTTON_HANDBRAKE : 0;
        karting_run(&karting, TICK_S);
    }
    assert_int_equal(kart->event_ticks[KART_HOPPED] > COUNTDOWN_TICKS + ticks_in(4), hopping);
    return karting_position(&karting, 0).x - START.x;
}

TEST(hopping_neither_beats_sand_nor_keeps_a_boost) {
    const char *SURFACES[] = {"sand", "asphalt"};
    for (size_t i = 0; i < COUNT_OF(SURFACES); i++)
        assert_true(distance_from_a_boost_m(SURFACES[i], true) <
                    1.02f * distance_from_a_boost_m(SURFACES[i], false));
}

static float slide_rad_on_ice(const char *wheels) {
    KARTING("ice", .parts = wheels);
    karting_place(&karting, 0, (Vec2){-400, -17}, 20);
    karting.inputs[0].steer = INPUT_FULL_STEER;
    karting_run(&karting, 1);
    Karter karter = karter_of(karting.race, 0);
    assert_true(kart->speed_mps > 10);
    return acosf(vec3_dot(vec3_unit(karter.body->velocity_mps), karter.forward));
}

TEST(ice_is_slippery_without_spikes) {
    assert_true(slide_rad_on_ice("road") > 2.5f * slide_rad_on_ice("spike"));
}

TEST(only_octopus_tyres_drive_upside_down) {
    const char *WHEELS[] = {"octopus", "road"};
    for (int falls = 0; falls < 2; falls++) {
        KARTING(.props = "{'entity': 'ceiling', 'point': 3}", .parts = WHEELS[falls]);
        Race *race = karting.race;
        karting_place(&karting, 0, (Vec2){-40, 0}, 20);
        Pose pose = {{-40, 0, 20 + karter_of(race, 0).vehicle->physics.ground_z},
                     quat_facing((Vec3){1, 0, 0}, (Vec3){0, 0, -1})};
        body_place(race->sim.world, race->cars[0], &(BodyMotion){pose, {20, 0, 0}});
        karting_run(&karting, 0.5f);
        karting_tap(&karting, 0, BUTTON_HANDBRAKE);
        karting_run(&karting, 1.5f);
        assert_int_equal(karting_position(&karting, 0).z < 19, falls);
        assert_float_equal(kart->up.z, falls ? 1 : -1, 0.01f);
    }
}

TEST(engines_and_chassis_change_how_it_drives) {
    float from_rest_mps = speed_after(&(KartingDef){0}, 0.1f, 1.5f);
    assert_true(speed_after(&(KartingDef){.parts = "zip"}, 0.1f, 1.5f) > from_rest_mps + 2);
    assert_true(speed_after(&(KartingDef){.parts = "hauler"}, 0.1f, 1.5f) < from_rest_mps - 1);
    assert_true(speed_after(&(KartingDef){.parts = "turbine"}, TOP_MPS, 2) > TOP_MPS + 0.3f);
}

static float shoved_aside_m(const char *chassis) {
    KARTING(.parts = chassis, .karts = 2);
    karting_place(&karting, 0, START, 20);
    karting_place(&karting, 1, (Vec2){START.x, -1.8f}, 20);
    Karter other = karter_of(karting.race, 1);
    body_set_velocity(other.body->handle, (Vec3){20, 14, 0}, (Vec3){0});
    karting_run(&karting, 0.6f);
    assert_int_equal(kart->stun, STUN_NONE);
    return karting_position(&karting, 0).y;
}

TEST(a_light_kart_is_shoved_further) {
    float heavy_m = shoved_aside_m("hauler");
    assert_true(heavy_m > 0.05f && shoved_aside_m("nimble") > 1.2f * heavy_m);
}

TEST(a_checkpoint_brings_back_a_kart_with_its_parts_and_item) {
    KARTING(.character = "fen", .parts = "hauler+crab", .karts = 2);
    karting_place(&karting, 0, START, 20);
    karting_give(&karting, 0, "mine");
    karting_tap(&karting, 0, BUTTON_ITEM);
    karting_give(&karting, 0, "triple_boost");
    AUTO(buffer_free) Buffer saved = {0};
    checkpoint_save(karting.race, &saved);
    AUTO(race_free) Race *restored = NULL;
    Error err;
    assert_succeeds(checkpoint_restore(
        &(RaceDef){karting.assets, karting.course, &karting.race->setup}, &saved, &restored, &err));
    Karter again = karter_of(restored, 0);
    assert_memory_equal(&again.kart->figures, &kart->figures, sizeof kart->figures);
    assert_ptr_equal(again.kart->item.target, kart->item.target);
    assert_ptr_equal(vehicle_car(again.vehicle), karting.race->setup.cars[0]);
    race_step(restored, NULL);
    assert_float_equal(race_car_speed_mps(restored, 0), 20, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kart_reaches_its_top_speed_brakes_and_reverses),
        cmocka_unit_test(its_turning_circle_grows_with_speed),
        cmocka_unit_test(a_drift_starts_with_a_hop_and_pays_by_how_long_it_was_held),
        cmocka_unit_test(only_a_well_timed_start_is_boosted),
        cmocka_unit_test(following_closely_gives_a_slipstream_and_driving_beside_does_not),
        cmocka_unit_test(a_trick_pays_on_a_clean_landing_and_costs_on_a_bad_one),
        cmocka_unit_test(every_tyre_meets_every_surface_as_the_workshop_says),
        cmocka_unit_test(hopping_neither_beats_sand_nor_keeps_a_boost),
        cmocka_unit_test(ice_is_slippery_without_spikes),
        cmocka_unit_test(only_octopus_tyres_drive_upside_down),
        cmocka_unit_test(engines_and_chassis_change_how_it_drives),
        cmocka_unit_test(a_light_kart_is_shoved_further),
        cmocka_unit_test(a_checkpoint_brings_back_a_kart_with_its_parts_and_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
