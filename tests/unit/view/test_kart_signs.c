/* What a kart race shows and sounds of its states, items, hazards and tyres. */
#include "tests/support/unit.h"

#include "common/text.h"
#include "game/sim/kart/hazard.h"
#include "game/sim/kart/signs.h"
#include "game/view/effects/player.h"
#include "game/view/scene/tailgaters.h"
#include "tests/support/karting.h"

static int drawn(const Karting *karting, const char *model) {
    AUTO(snapshot_free) Snapshot snapshot = {0};
    snapshot_take(&snapshot, karting->race, false);
    int count = 0;
    for (size_t i = 0; i < snapshot.drawables.count; i++)
        count += text_equal(snapshot.drawables.items[i].model->asset.name, model);
    return count;
}

TEST(each_tyre_has_particles_and_a_sound_of_its_own_on_each_surface) {
    static const char *const TYRES[] = {"road", "fish", "crab", "octopus", "spike"};
    static const char *const SURFACES[] = {"water", "sand", "sticky", "ice", "grass"};
    for (size_t s = 0; s < COUNT_OF(SURFACES); s++) {
        AUTO(karting_close) Karting karting;
        karting_open(&karting, &(KartingDef){SURFACES[s], .counting_down = true});
        Kart *kart = karting_kart(&karting, 0);
        /* So that the tyres that would sink can be seen on water too. */
        kart->charm_ticks[CHARM_ALL_TERRAIN] = 10 * TICKS_PER_SECOND;
        karting_run(&karting, 3.1f);
        karting_place(&karting, 0, (Vec2){0}, 15);
        karting_run(&karting, 0.3f);
        for (size_t t = 0; t < COUNT_OF(TYRES); t++) {
            kart_fit_part(kart, assets_find(karting.assets, &KART_PART_KIND, TYRES[t]));
            AUTO_FREE char *name = text_format("%s_tyre_on_%s", TYRES[t], SURFACES[s]);
            const Effect *effect = running_effect(karting.race, name);
            if (!effect || effect->particles.count == 0 || effect->sounds.count == 0)
                fail_msg("%s is not seen and heard", name);
        }
    }
}

TEST(a_drifts_levels_differ_in_shape_and_end_with_it) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){0});
    karting_run(&karting, 0.3f);
    Kart *kart = karting_kart(&karting, 0);
    kart->drift = kart->drift_level = 1;
    const Effect *first = running_effect(karting.race, "drift_sparks");
    assert_true(first && !running_effect(karting.race, "drift_stars"));
    kart->drift_level = 2;
    const Effect *second = running_effect(karting.race, "drift_stars");
    assert_true(second && !running_effect(karting.race, "drift_sparks"));
    assert_ptr_not_equal(first->particles.items[0].texture.target,
                         second->particles.items[0].texture.target);
    kart->drift = 0;
    assert_null(running_effect(karting.race, "drift_stars"));
}

TEST(a_held_shield_follows_the_kart_and_then_becomes_a_bubble_for_as_long_as_it_lasts) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){0});
    karting_give(&karting, 0, "shield");
    assert_true(drawn(&karting, "shield") == 1 && !running_effect(karting.race, "shield_bubble"));
    karting_tap(&karting, 0, BUTTON_ITEM);
    assert_true(drawn(&karting, "shield") == 0 && running_effect(karting.race, "shield_bubble"));
    karting_run(&karting, 11);
    assert_null(running_effect(karting.race, "shield_bubble"));
}

TEST(a_warning_is_never_shed_and_ends_as_its_hazard_strikes) {
    static const char *const HAZARDS[] = {"rockfall", "gate", "geyser"};
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    AUTO_FREE Particles *particles = memory_zeroed(1, sizeof *particles);
    for (size_t i = 0; i < COUNT_OF(HAZARDS); i++) {
        const EntityType *type = assets_find(assets, &ENTITY_KIND, HAZARDS[i]);
        const HazardTuning *hazard = type->tuning[HAZARD];
        AUTO(effect_player_clear) EffectPlayer player = {particles, mixer};
        EffectSource source = {.effect = hazard->warning_effect.target,
                               .pose = POSE_IDENTITY,
                               .strength = 1,
                               .pitch = 1};
        EffectFrame frame = {
            hazard->warning_s / 4.5f, 0, {{0, 30, 2}, QUAT_IDENTITY}, .particle_share = 0};
        for (int step = 0; step < 7; step++) {
            effect_player_update(&player, &(Snapshot){.started = {&source, step == 0}}, &frame);
            particles_update(particles, frame.seconds, frame.eye, NULL);
            int quads = 0;
            for (int b = 0; b < PARTICLE_BLOCKS; b++)
                quads += particles->blocks[b].quad_count;
            assert_int_equal(quads, step < 5 ? 2 : 0);
        }
    }
}

TEST(only_a_kart_between_the_camera_and_the_player_is_seen_through) {
    const Vec2 PLACES[] = {{0, 0}, {-2.5f, 0.3f}, {-2.5f, 3}, {4, 0}, {-12, 0}};
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){.karts = COUNT_OF(PLACES)});
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        karting_place(&karting, (int)i, PLACES[i], 0);
    karting_run(&karting, 0.05f);
    AUTO(snapshot_free) Snapshot snapshot = {0};
    snapshot_take(&snapshot, karting.race, false);
    Pose eye = pose_compose(snapshot.cars[0].pose, (Pose){{0, 5, 2}, QUAT_IDENTITY});
    Tailgaters found = tailgaters_find(&snapshot, 1, eye);
    assert_true(found.count == 1 && found.numbers[0] == 1 && found.opacities[0] < 0.5f);
    size_t parts = 0;
    for (size_t i = 0; i < snapshot.drawables.count; i++)
        parts += tailgaters_owner(&found, &snapshot, &snapshot.drawables.items[i]) == 0;
    assert_int_equal(parts, snapshot.drawables.count / COUNT_OF(PLACES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tyre_has_particles_and_a_sound_of_its_own_on_each_surface),
        cmocka_unit_test(a_drifts_levels_differ_in_shape_and_end_with_it),
        cmocka_unit_test(
            a_held_shield_follows_the_kart_and_then_becomes_a_bubble_for_as_long_as_it_lasts),
        cmocka_unit_test(a_warning_is_never_shed_and_ends_as_its_hazard_strikes),
        cmocka_unit_test(only_a_kart_between_the_camera_and_the_player_is_seen_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
