#include "tests/support/unit.h"

#include "game/view/effects/player.h"
#include "tests/support/scene.h"

#define FRAME_S (1.0f / 50)

/* Far enough back to see everything, facing -y. */
static const Pose EYE = {{0, 50, 0}, {0, 0, 0, 1}};

static Emitter emitter_of(EmitterShape shape) {
    static Color white = {1, 1, 1, 1};
    return (Emitter){.shape = shape,
                     .radius_m = 2,
                     .angle_deg = 20,
                     .life_s = {1, 2},
                     .size_m = {0.5f, 1},
                     .spin_degps = {90, 180},
                     .speed_mps = {3, 4},
                     .colors = {&white, 1}};
}

static Particles *emitted(const Emitter *emitter, int count) {
    Particles *particles = memory_zeroed(1, sizeof *particles);
    particles_emit(particles, emitter, count, (Vec3){0}, POSE_IDENTITY, (Vec3){0});
    return particles;
}

static bool suits(EmitterShape shape, Vec3 place, Vec3 direction) {
    if (shape == EMIT_POINT)
        return vec3_length(place) == 0;
    if (shape == EMIT_CONE)
        return place.z == 0 && direction.z >= cosf(20.01f * DEGREES);
    return vec3_dot(vec3_unit(place), direction) > 0.999f && (shape == EMIT_SPHERE || place.z == 0);
}

TEST(each_shape_places_and_throws_particles_within_the_given_ranges) {
    for (EmitterShape shape = EMIT_POINT; shape <= EMIT_CONE; shape++) {
        Emitter emitter = emitter_of(shape);
        AUTO_FREE Particles *particles = emitted(&emitter, 400);
        Range lives = {9, 0}, heights = {1, -1};
        for (const Particle *p = particles->blocks[0].particles;
             p != particles->blocks[0].particles + 400; p++) {
            Vec3 direction = vec3_unit(p->velocity_mps);
            assert_true(suits(shape, p->position, direction) && vec3_length(p->position) <= 2);
            assert_float_equal(vec3_length(p->velocity_mps), 3.5f, 0.501f);
            assert_float_equal(p->size_m, 0.75f, 0.25f);
            assert_float_equal(p->spin_radps, 135 * DEGREES, 45 * DEGREES);
            lives =
                (Range){minf(lives.min, 1 / p->aging_per_s), maxf(lives.max, 1 / p->aging_per_s)};
            heights = (Range){minf(heights.min, direction.z), maxf(heights.max, direction.z)};
        }
        assert_true(lives.min >= 1 && lives.min < 1.05f && lives.max <= 2 && lives.max > 1.95f);
        assert_int_equal(heights.max - heights.min > 1.9f,
                         shape == EMIT_POINT || shape == EMIT_SPHERE);
    }
}

static Vec3 side_of(const Quad *quad, int corner) {
    return vec3_sub(quad->corners[corner].position, quad->corners[0].position);
}

TEST(gravity_damping_scale_and_colour_act_over_a_particles_life) {
    Emitter emitter = emitter_of(EMIT_CONE);
    emitter.radius_m = emitter.angle_deg = 0;
    emitter.life_s = emitter.size_m = (Range){2, 2};
    emitter.speed_mps = (Range){10, 10};
    emitter.gravity_mps2 = 4;
    emitter.damping_per_s = 1;
    emitter.scale.items = (float[]){1, 2, 4, 0};
    emitter.scale.count = 4;
    emitter.colors.items = (Color[]){{1, 0, 0, 1}, {0, 0, 1, 0}};
    emitter.colors.count = 2;
    AUTO_FREE Particles *particles = emitted(&emitter, 1);
    for (int frame = 0; frame < 50; frame++)
        particles_update(particles, FRAME_S, EYE, NULL);
    const ParticleBlock *block = particles->blocks;
    assert_float_equal(block->particles[0].velocity_mps.z, 14 / expf(1) - 4, 0.1f);
    assert_float_equal(vec3_length(side_of(block->quads, 1)), 2 * 3, 0.01f);
    ScreenColor color = block->quads[0].corners[0].color;
    assert_true(color.r == 180 && color.g == 0 && color.b == 180 && abs(color.a - 128) <= 1);
    particles_update(particles, 1.01f, EYE, NULL);
    assert_int_equal(particles_count(particles), 0);
}

TEST(quads_face_the_camera_streak_lie_flat_or_tumble_and_blend_modes_are_kept_apart) {
    for (Orientation orientation = FACE_CAMERA; orientation <= FACE_TUMBLE; orientation++) {
        Emitter emitter = emitter_of(EMIT_CONE);
        emitter.orientation = orientation;
        AUTO_FREE Particles *particles = emitted(&emitter, 1);
        Emitter glowing = emitter;
        glowing.blend = BLEND_ADD;
        particles_emit(particles, &glowing, 1, (Vec3){0}, POSE_IDENTITY, (Vec3){0});
        particles_update(particles, FRAME_S, EYE, NULL);
        const ParticleBlock *block = particles->blocks;
        assert_true(block[0].quad_count == 1 && block[1].quad_count == 1 &&
                    block[1].blend == BLEND_ADD);
        Vec3 along = vec3_unit(side_of(block->quads, 3)),
             normal = vec3_unit(vec3_cross(side_of(block->quads, 1), along));
        float alignment[] = {[FACE_CAMERA] = fabsf(normal.y),
                             [FACE_UP] = fabsf(normal.z),
                             [FACE_VELOCITY] =
                                 vec3_dot(along, vec3_unit(block->particles[0].velocity_mps)),
                             [FACE_TUMBLE] = vec3_dot(along, block->particles[0].axis)};
        assert_float_equal(alignment[orientation], 1, 1e-4f);
    }
}

TEST(threads_move_particles_exactly_as_one_does_and_a_full_pool_drops_the_rest) {
    Emitter emitter = emitter_of(EMIT_SPHERE);
    AUTO_FREE Particles *alone = emitted(&emitter, 40000);
    AUTO_FREE Particles *shared = emitted(&emitter, 40000);
    assert_int_equal(particles_count(alone), PARTICLE_BLOCKS * PARTICLES_PER_BLOCK);
    AUTO(jobs_stop) Jobs *jobs = jobs_start(3);
    for (int frame = 0; frame < 5; frame++) {
        particles_update(alone, 0.3f, EYE, NULL);
        particles_update(shared, 0.3f, EYE, jobs);
    }
    assert_in_range(particles_count(shared), 15000, 18000);
    for (int i = 0; i < PARTICLE_BLOCKS; i++)
        assert_memory_equal(alone->blocks[i].quads, shared->blocks[i].quads,
                            sizeof alone->blocks[i].quads);
}

static const ExtraFile FILES[] = {
    {"sounds", "tone", "{'length_s': 0.2, 'loop': true, 'layers': [{'frequency_hz': [500, 500]}]}"},
    {"effects", "show",
     "{'particles': [{'at_s': 0.2, 'burst': 10, 'life_s': 9, 'colors': ['#ffffff']}, "
     "{'at_s': 0.4, 'duration_s': 0.2, 'rate_per_s': 100, 'life_s': 9, 'colors': ['#ffffff']}], "
     "'lights': [{'at_s': 0.6, 'duration_s': 0.2}], 'sounds': [{'at_s': 1, 'sound': 'tone'}]}"},
    {0},
};

typedef struct {
    float peaks[2];
    int crossings;
} Heard;

static Heard listen(Mixer *mixer, int frames) {
    AUTO_FREE float *stereo = memory_zeroed(2 * frames, sizeof(float));
    mixer_render(mixer, stereo, frames);
    Heard heard = {0};
    for (int i = 0; i < 2 * frames; i++) {
        heard.peaks[i % 2] = maxf(heard.peaks[i % 2], fabsf(stereo[i]));
        heard.crossings += i % 2 == 0 && i > 0 && stereo[i - 2] < 0 && stereo[i] >= 0;
    }
    return heard;
}

TEST(an_effects_cues_come_in_their_turn) {
    AUTO(assets_free) Assets *assets = scene_assets(FILES);
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    AUTO_FREE Particles *particles = memory_zeroed(1, sizeof *particles);
    AUTO(effect_player_clear) EffectPlayer player = {particles, mixer};
    EffectSource source = {.effect = assets_find(assets, &EFFECT_KIND, "show"),
                           .pose = POSE_IDENTITY,
                           .strength = 1,
                           .pitch = 1};
    const struct {
        int particles, lights;
        bool sound;
    } AT_ODD_TENTHS[] = {{0}, {10}, {20}, {30, 1}, {30}, {30, 0, true}, {30}};
    for (int frame = 0; frame < 70; frame++) {
        Snapshot snapshot = {.started = {&source, frame == 0}};
        effect_player_update(&player, &snapshot, &(EffectFrame){FRAME_S, 0, EYE, 1});
        Heard heard = listen(mixer, (int)(FRAME_S * SAMPLE_RATE));
        if (frame % 10 != 4)
            continue;
        assert_true(abs(particles_count(particles) - AT_ODD_TENTHS[frame / 10].particles) <= 1);
        assert_int_equal(player.light_count, AT_ODD_TENTHS[frame / 10].lights);
        assert_int_equal(heard.peaks[0] > 0.1f, AT_ODD_TENTHS[frame / 10].sound);
    }
    assert_int_equal(player.playbacks.count, 0);
}

TEST(the_mixer_pans_fades_follows_pitch_and_never_clips) {
    AUTO(assets_free) Assets *assets = scene_assets(FILES);
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    Noise noise = {assets_find(assets, &SOUND_KIND, "tone"), {10, 0, 0}, 0.4f, 1, .range_m = 10};
    mixer_hold(mixer, 1, &noise);
    Heard left = listen(mixer, SAMPLE_RATE);
    assert_true(left.peaks[0] > 3 * left.peaks[1] && left.peaks[1] > 0);
    assert_in_range(left.crossings, 498, 502);

    noise.position.x = -30;
    noise.pitch = 2;
    mixer_hold(mixer, 1, &noise);
    listen(mixer, SAMPLE_RATE / 4);
    Heard far_right = listen(mixer, SAMPLE_RATE);
    assert_float_equal(far_right.peaks[1], left.peaks[0] / 5, 0.005f);
    assert_in_range(far_right.crossings, 996, 1004);

    mixer_listen(mixer, POSE_IDENTITY, (Vec3){0});
    mixer_listen(mixer, POSE_IDENTITY, (Vec3){0});
    listen(mixer, SAMPLE_RATE / 4);
    assert_true(listen(mixer, 100).peaks[1] == 0);

    for (int i = 0; i < 200; i++)
        mixer_play(mixer, &(Noise){noise.sound, .volume = 2, .pitch = 1});
    Heard din = listen(mixer, SAMPLE_RATE / 10);
    assert_true(din.peaks[0] > 0.9f && din.peaks[0] < 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_places_and_throws_particles_within_the_given_ranges),
        cmocka_unit_test(gravity_damping_scale_and_colour_act_over_a_particles_life),
        cmocka_unit_test(
            quads_face_the_camera_streak_lie_flat_or_tumble_and_blend_modes_are_kept_apart),
        cmocka_unit_test(threads_move_particles_exactly_as_one_does_and_a_full_pool_drops_the_rest),
        cmocka_unit_test(an_effects_cues_come_in_their_turn),
        cmocka_unit_test(the_mixer_pans_fades_follows_pitch_and_never_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
