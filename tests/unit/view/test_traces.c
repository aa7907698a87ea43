/* What cars and the weather stir up: skid marks, flames, spray, debris, snow and birds. */
#include "tests/support/unit.h"

#include "common/text.h"
#include "game/view/effects/birds.h"
#include "game/view/effects/player.h"
#include "game/view/scene/figure.h"
#include "tests/support/scene.h"

#define FRAME_S (1.0f / 30)

static int shown_pieces(const Trails *trails) {
    Quads quads = {0};
    /* A camera with no planes sees all round. */
    trails_show(trails, &(Camera){0}, 1e6f, &quads);
    for (size_t i = 1; i < quads.count && trails->laid <= MAX_TRAIL_PIECES; i++) {
        const QuadCorner *corners = quads.items[i].corners, *before = quads.items[i - 1].corners;
        assert_true(corners[0].color.a == 0 ||
                    vec3_distance(corners[0].position, before[3].position) == 0);
    }
    free(quads.items);
    return (int)quads.count;
}

TEST(a_trail_is_unbroken_skips_a_jump_fades_and_has_a_limit) {
    AUTO(trails_free) Trails trails = {0};
    TrailEnd end = {0};
    TrailCue cue = {{0, 0, 0, 1}, 0.3f, 10};
    for (int i = 0; i < 20; i++)
        trails_lay(&trails, &end, &cue, (Pose){{0, (float)(i < 10 ? i : i + 50), 0}, QUAT_IDENTITY},
                   1);
    assert_int_equal(shown_pieces(&trails), 18);
    trails.now_s = 10;
    assert_int_equal(shown_pieces(&trails), 0);
    for (int i = 0; i < 2 * MAX_TRAIL_PIECES; i++)
        trails_lay(&trails, &end, &cue, (Pose){{0, (float)i, 0}, QUAT_IDENTITY}, 1);
    assert_int_equal(shown_pieces(&trails), MAX_TRAIL_PIECES);
}

TEST(every_surface_that_a_circuit_has_marks_a_tyres_slide) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    const Material *rubber = assets_find(assets, &MATERIAL_KIND, "rubber");
    AssetList tracks = assets_of_kind(assets, &TRACK_KIND);
    for (int t = 0; t < tracks.count; t++) {
        AUTO(course_free) Course *course = course_survey((const Track *)tracks.items[t]);
        for (int i = 0; i < 2 * course->count; i++) {
            const Station *station = &course->stations[i / 2];
            const Material *ground = i % 2 ? station->runoff : station->surface;
            const ContactRule *rule =
                contact_rule_for(assets_of_kind(assets, &CONTACT_TABLE_KIND), rubber, ground);
            const Effect *effect = rule->slide.target ?: rule->roll.target;
            if (!effect || !effect->trail || effect->particles.count == 0)
                fail_msg("nothing shows a slide on %s", ground->asset.name);
        }
    }
}

TEST(a_flame_burns_only_while_nitro_does) {
    AUTO(scene_close) Scene scene;
    scene_open(&scene, &(SceneDef){0});
    scene_drive(&scene, (Input){.throttle = 255}, 5);
    assert_false(running_effect(scene.race, "nitro_flame") ||
                 running_effect(scene.race, "engine_smoke"));
    scene_drive(&scene, (Input){.throttle = 255, .buttons = BUTTON_NITRO}, 0.3f);
    assert_true(running_effect(scene.race, "nitro_flame"));
}

static const Color WHITE = {1, 1, 1, 1};

TEST(a_flame_stays_behind_a_fast_car_and_debris_stays_above_the_road) {
    AUTO_FREE Particles *particles = memory_zeroed(1, sizeof *particles);
    Emitter emitter = {.life_s = {9, 9},
                       .inherit = 1,
                       .gravity_mps2 = 10,
                       .floor_m = 0.5f,
                       .colors = {(Color *)&WHITE, 1}};
    Pose now = {{0, -60 * FRAME_S, 0}, QUAT_IDENTITY};
    particles_emit(particles, &emitter, 10, (Vec3){0}, now, (Vec3){0, -60, 0});
    particles_update(particles, FRAME_S, POSE_IDENTITY, NULL);
    for (int i = 0; i < 10; i++)
        assert_float_equal(particles->blocks[0].particles[i].position.y, now.position.y, 1e-4f);
    for (int frame = 0; frame < 90; frame++)
        particles_update(particles, FRAME_S, POSE_IDENTITY, NULL);
    assert_float_equal(particles->blocks[0].particles[0].position.z, -0.5f, 0.02f);
}

TEST(snow_keeps_falling_before_a_camera_at_any_speed) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AUTO_FREE Particles *particles = memory_zeroed(1, sizeof *particles);
    AUTO(effect_player_clear) EffectPlayer player = {particles};
    EffectFrame frame = {FRAME_S, 0, POSE_IDENTITY, 1,
                         assets_find(assets, &EFFECT_KIND, "snowfall")};
    for (int i = 0; i < 60; i++) {
        frame.eye.position.y -= 90 * FRAME_S;
        effect_player_update(&player, &(Snapshot){0}, &frame);
        particles_update(particles, FRAME_S, frame.eye, NULL);
    }
    assert_true(particles->blocks[0].quad_count > PARTICLES_PER_BLOCK / 2);
}

static int birds_aloft(Birds *birds, const Snapshot *snapshot, float seconds) {
    for (int frame = 0; frame < (int)(seconds / FRAME_S); frame++)
        birds_update(birds, snapshot, FRAME_S);
    int aloft = 0;
    for (size_t i = 0; i < birds->flocks.count; i++)
        for (int b = 0; b < BIRDS_PER_FLOCK; b++)
            aloft += birds->flocks.items[i].birds[b].position.z >
                     birds->flocks.items[i].birds[b].perch.z;
    return aloft;
}

TEST(a_flock_scatters_from_a_car_and_settles_again_when_it_has_gone) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AUTO(course_free) Course *course = course_new(assets_find(assets, &TRACK_KIND, "bay"));
    AUTO(birds_free) Birds birds = {0};
    birds_settle(&birds, course);
    Snapshot snapshot = {0};
    assert_int_equal(birds_aloft(&birds, &snapshot, 2), 0);
    const Flock *flock = birds.flocks.items;
    snapshot.car_count = 1;
    snapshot.cars[0] = (CarStatus){.pose.position = flock->center, .velocity_mps = {30, 0, 0}};
    assert_int_equal(birds_aloft(&birds, &snapshot, 1), BIRDS_PER_FLOCK);
    for (int b = 0; b < BIRDS_PER_FLOCK; b++)
        assert_true(vec3_distance(flock->birds[b].position, flock->birds[b].perch) > 5);
    snapshot.car_count = 0;
    assert_int_equal(birds_aloft(&birds, &snapshot, 6), BIRDS_PER_FLOCK);
    assert_int_equal(birds_aloft(&birds, &snapshot, 15), 0);
}

TEST(a_figure_is_a_whole_car_about_its_own_origin) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    const Car *car = assets_find(assets, &CAR_KIND, "comet");
    AUTO(figure_free) Figure figure = {0};
    figure_of_car(assets, car, &figure);
    assert_true((int)figure.parts.count > car->wheels.count);
    for (size_t i = 0; i < figure.parts.count; i++)
        assert_true(vec3_length(figure.parts.items[i].pose.position) < figure.size_m.y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_is_unbroken_skips_a_jump_fades_and_has_a_limit),
        cmocka_unit_test(every_surface_that_a_circuit_has_marks_a_tyres_slide),
        cmocka_unit_test(a_flame_burns_only_while_nitro_does),
        cmocka_unit_test(a_flame_stays_behind_a_fast_car_and_debris_stays_above_the_road),
        cmocka_unit_test(snow_keeps_falling_before_a_camera_at_any_speed),
        cmocka_unit_test(a_flock_scatters_from_a_car_and_settles_again_when_it_has_gone),
        cmocka_unit_test(a_figure_is_a_whole_car_about_its_own_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
