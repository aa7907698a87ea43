/* Nobody listens here, so sound is judged by measuring it. */
#include <stdio.h>

#include "common/fields/binary.h"
#include "common/file.h"
#include "game/view/effects/player.h"
#include "game/view/sound/hearing.h"
#include "tests/support/scene.h"
#include "tests/support/unit.h"

enum { FRAME_TICKS = 4, FRAME_SAMPLES = SAMPLE_RATE * FRAME_TICKS / TICKS_PER_SECOND };
enum { WAV_HEADER_BYTES = 44, FULL_SCALE = 32767 };

/* Above this, the mixer's limiter bends a wave by more than a third. */
#define LOUDEST 0.75f

typedef struct {
    GROWING(float) stereo;
    GROWING(float) rpm; /* the player's, in each frame */
} Take;

static void take_free(Take *take) {
    free(take->stereo.items);
    free(take->rpm.items);
}

static void record(Take *take, Mixer *mixer, int frames) {
    take->stereo.count += 2 * frames;
    take->stereo.items =
        memory_grow(take->stereo.items, &take->stereo.capacity, take->stereo.count, sizeof(float));
    mixer_render(mixer, take->stereo.items + take->stereo.count - 2 * frames, frames);
}

/* Heard from where the chase camera is. */
static Take record_race(Scene *scene, Mixer *mixer, float longest_s) {
    Take take = {0};
    Hearing hearing = {0};
    AUTO_FREE Particles *particles = memory_zeroed(1, sizeof *particles);
    AUTO(effect_player_clear) EffectPlayer player = {particles, mixer};
    AUTO(snapshot_free) Snapshot snapshot = {0};
    Race *race = scene->race;
    while (!race_racer(race, 0)->finished && (float)race->sim.tick * TICK_S < longest_s) {
        snapshot_begin(&snapshot);
        for (int tick = 0; tick < FRAME_TICKS; tick++) {
            race_step(race, NULL);
            snapshot_note_tick(&snapshot, race);
        }
        snapshot_take(&snapshot, race, false);
        Pose ear = pose_compose(snapshot.cars[0].pose, (Pose){{0, 6, 2}, QUAT_IDENTITY});
        hearing_update(&hearing, mixer, scene->assets, &snapshot, ear, FRAME_TICKS * TICK_S);
        effect_player_update(&player, &snapshot, &(EffectFrame){FRAME_TICKS * TICK_S, 0, ear, 0});
        *GROWING_PUSH(take.rpm) = snapshot.cars[0].rpm;
        record(&take, mixer, FRAME_SAMPLES);
    }
    return take;
}

/* Leaves a file to listen to, and replaces the take's samples with those that it holds. */
static void pass_through_wav(Take *take, const char *path) {
    AUTO(buffer_free) Buffer file = {0}, stored = {0};
    uint32_t bytes = take->stereo.count * sizeof(int16_t);
    buffer_append_text(&file, "RIFF");
    binary_put_u32(&file, bytes + WAV_HEADER_BYTES - 8);
    buffer_append_text(&file, "WAVEfmt ");
    const uint32_t format[] = {16, 1 | 2 << 16, SAMPLE_RATE, 4 * SAMPLE_RATE, 4 | 16 << 16};
    buffer_append(&file, format, sizeof format);
    buffer_append_text(&file, "data");
    binary_put_u32(&file, bytes);
    for (size_t i = 0; i < take->stereo.count; i++)
        buffer_append(&file, &(int16_t){(int16_t)(take->stereo.items[i] * FULL_SCALE)}, 2);
    Error err;
    assert_succeeds(file_replace(AT_FDCWD, path, file.data, file.size, 0644, &err) &&
                    file_read(AT_FDCWD, path, file.size, &stored, &err));
    const int16_t *samples = (const void *)(stored.data + WAV_HEADER_BYTES);
    for (size_t i = 0; i < take->stereo.count; i++)
        take->stereo.items[i] = (float)samples[i] / FULL_SCALE;
}

static float peak_of(const float *samples, size_t count) {
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(isfinite(samples[i]));
        peak = maxf(peak, fabsf(samples[i]));
    }
    return peak;
}

static float rms_of(const float *samples, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)(samples[i] * samples[i]);
    return (float)sqrt(sum / (double)count);
}

/* Goertzel's method on the left ear, under a triangular window. */
static double power_at(const float *stereo, int frames, double frequency_hz) {
    double factor = 2 * cos(2 * M_PI * frequency_hz / SAMPLE_RATE), last = 0, before = 0;
    for (int i = 0; i < frames; i++) {
        double window = 1 - fabs(2.0 * i / frames - 1);
        double next = window * (double)stereo[2 * i] + factor * last - before;
        before = last;
        last = next;
    }
    return last * last + before * before - factor * last * before;
}

static float strongest_hz(const float *stereo, int frames, float from_hz, float to_hz) {
    enum { STEPS = 120 };
    float strongest = 0;
    double most = 0;
    for (int step = 0; step <= STEPS; step++) {
        float frequency_hz = from_hz * powf(to_hz / from_hz, (float)step / STEPS);
        double power = power_at(stereo, frames, (double)frequency_hz);
        if (power > most) {
            most = power;
            strongest = frequency_hz;
        }
    }
    return strongest;
}

TEST(in_a_laps_sound_file_the_pitch_follows_the_rpm_and_nothing_clips) {
    enum { WINDOW_FRAMES = 3, EVERY_FRAMES = 15 };
    AUTO(scene_close) Scene scene;
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    scene_open(&scene, &(SceneDef){0});
    AUTO(take_free) Take take = record_race(&scene, mixer, 200);
    assert_true(race_racer(scene.race, 0)->finished);
    pass_through_wav(&take, "lap.wav");
    assert_true(peak_of(take.stereo.items, take.stereo.count) < LOUDEST);

    const Sound *engine = scene.setup.cars[0]->sound.target;
    float hz_per_rpm = (float)engine->engine->cylinders / 120, lowest = INFINITY, highest = 0;
    int windows = 0, matches = 0;
    for (size_t frame = 0; frame + WINDOW_FRAMES < take.rpm.count; frame += EVERY_FRAMES) {
        float heard_hz = strongest_hz(take.stereo.items + 2 * frame * FRAME_SAMPLES,
                                      WINDOW_FRAMES * FRAME_SAMPLES, 40, 600);
        bool match = fabsf(heard_hz / (take.rpm.items[frame + 1] * hz_per_rpm) - 1) < 0.04f;
        windows++;
        matches += match;
        lowest = match ? minf(lowest, heard_hz) : lowest;
        highest = match ? maxf(highest, heard_hz) : highest;
    }
    print_message("%d of %d windows match, from %.0f to %.0f Hz\n", matches, windows,
                  (double)lowest, (double)highest);
    assert_true(matches > windows * 85 / 100);
    assert_true(highest > 1.5f * lowest);
}

TEST(a_full_grid_with_music_at_full_volume_does_not_clip) {
    AUTO(scene_close) Scene scene;
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    scene_open(&scene, &(SceneDef){.cars = MAX_CARS});
    mixer_set_music(mixer, music_for(scene.assets, "bay"));
    AUTO(take_free) Take take = record_race(&scene, mixer, 10);
    assert_true(rms_of(take.stereo.items, take.stereo.count) > 0.08f);
    assert_true(peak_of(take.stereo.items, take.stereo.count) < LOUDEST);
}

static Take record_held(Mixer *mixer, const Noise *noise) {
    AUTO(take_free) Take settling = {0};
    Take take = {0};
    mixer_hold(mixer, 1, noise);
    record(&settling, mixer, SAMPLE_RATE / 4);
    record(&take, mixer, SAMPLE_RATE / 2);
    return take;
}

enum { BANDS = 8 };

/* Decibels in octaves from 50 Hz, which are probed at the orders of an engine at 3,000 rpm. */
static void find_timbre(const Take *take, float *levels_db) {
    for (int band = 0; band < BANDS; band++) {
        double power = 1e-9;
        for (int order = 2 << band; order < 4 << band; order++)
            power += power_at(take->stereo.items, SAMPLE_RATE / 8, 25.0 * order);
        levels_db[band] = (float)(10 * log10(power));
    }
}

static float timbre_gap_db(const float *a, const float *b) {
    float gap_db = 0;
    for (int band = 0; band < BANDS; band++)
        gap_db = maxf(gap_db, fabsf(a[band] - b[band]));
    return gap_db;
}

TEST(every_cars_engine_sounds_different_and_brighter_under_load) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AssetList cars = assets_of_kind(assets, &CAR_KIND);
    AUTO_FREE float(*timbres)[BANDS] = memory_zeroed(cars.count, sizeof *timbres);
    for (int i = 0; i < cars.count; i++) {
        AUTO(mixer_free) Mixer *mixer = mixer_new();
        Noise noise = {((const Car *)cars.items[i])->sound.target, .volume = 0.3f, .pitch = 1};
        assert_non_null(noise.sound);
        AUTO(take_free) Take coasting = record_held(mixer, &noise);
        noise.load = 1;
        AUTO(take_free) Take pulling = record_held(mixer, &noise);
        float coasting_db[BANDS];
        find_timbre(&coasting, coasting_db);
        find_timbre(&pulling, timbres[i]);
        assert_true(timbres[i][BANDS - 2] > coasting_db[BANDS - 2] + 6);
        for (int other = 0; other < i; other++)
            if (timbre_gap_db(timbres[i], timbres[other]) < 4)
                fail_msg("%s sounds like %s", cars.items[i]->name, cars.items[other]->name);
    }
}

/* As players wrote them before cars had a `sound`, and sounds an `engine`. */
static const ExtraFile HUMMING_CAR[] = {
    {"sounds", "hum",
     "{'extends': 'engine', 'layers': [{'wave': 'sine', 'frequency_hz': [4500, 4500]}]}"},
    {"effects", "hum", "{'sounds': [{'sound': 'hum', 'volume': 1, 'range_m': 50}]}"},
    {"entities", "hummer", "{'extends': 'car', 'components': {'emitter': {'effect': 'hum'}}}"},
    {"cardata", "hummer", "{'extends': 'comet', 'entity': 'hummer'}"},
    {0},
};

TEST(a_players_own_engine_of_layers_is_heard_in_place_of_ours) {
    AUTO(scene_close) Scene scene;
    scene_open(&scene, &(SceneDef){HUMMING_CAR, .car = "hummer"});
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    AUTO(take_free) Take take = record_race(&scene, mixer, 0.8f);
    const float *last = take.stereo.items + take.stereo.count - 2 * FRAME_SAMPLES;
    float idle_rpm = take.rpm.count ? take.rpm.items[take.rpm.count - 1] : NAN;
    float hum_hz = 4500 * idle_rpm / ENGINE_SOUND_RPM;
    assert_true(hum_hz > 1000);
    assert_float_equal(strongest_hz(last, FRAME_SAMPLES, 30, 2 * hum_hz), hum_hz, 0.05f * hum_hz);
}

TEST(an_engine_that_comes_nearer_sounds_higher) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    Noise noise = {assets_find(assets, &SOUND_KIND, "engine_comet"),
                   {0, -10, 0},
                   0.3f,
                   2,
                   .range_m = 20,
                   .load = 1,
                   .velocity_mps = {0, 34.3f, 0}};
    AUTO(take_free) Take coming = record_held(mixer, &noise);
    assert_float_equal(strongest_hz(coming.stereo.items, SAMPLE_RATE / 8, 200, 400), 333, 4);
    mixer_listen(mixer, POSE_IDENTITY, noise.velocity_mps);
    AUTO(take_free) Take beside = record_held(mixer, &noise);
    assert_float_equal(strongest_hz(beside.stereo.items, SAMPLE_RATE / 8, 200, 400), 300, 4);
}

TEST(each_volume_turns_down_its_own_sounds_and_no_others) {
    const char *SOUNDS[] = {
        [BUS_EFFECTS] = "squeal", [BUS_ENGINES] = "engine_pip", [BUS_INTERFACE] = "finish"};
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    for (Bus muted = 0; muted < BUS_COUNT; muted++) {
        for (Bus played = 0; played < BUS_COUNT; played++) {
            AUTO(mixer_free) Mixer *mixer = mixer_new();
            AUTO(take_free) Take take = {0};
            mixer_set_volume(mixer, muted, 0);
            if (played == BUS_MUSIC)
                mixer_set_music(mixer, music_for(assets, NULL));
            else
                mixer_hold(mixer, 1,
                           &(Noise){assets_find(assets, &SOUND_KIND, SOUNDS[played]),
                                    .volume = 0.3f, .pitch = 1});
            record(&take, mixer, SAMPLE_RATE / 4);
            float peak = peak_of(take.stereo.items, take.stereo.count);
            assert_true(played == muted ? peak == 0 : peak > 0.01f);
        }
    }
}

static const ExtraFile SCALE[] = {
    {"music", "scale",
     "{'tracks': ['bay'], 'bpm': 60, 'section_bars': 1, 'voices': [{'step': 4, 'order': [1, 0],"
     " 'instrument': {'wave': 'sine', 'sustain': 1, 'release_s': 0.005},"
     " 'phrases': ['A3 - | . C#4']}]}"},
    {0},
};

TEST(a_score_is_played_as_written_and_outlasts_its_assets) {
    const float HZ_IN_EACH_SECOND[] = {220, 220, 0, 277.2f, 0, 0, 0, 0, 220};
    AUTO(mixer_free) Mixer *mixer = mixer_new();
    for (size_t second = 0; second < COUNT_OF(HZ_IN_EACH_SECOND); second++) {
        AUTO(take_free) Take take = {0};
        if (second < 2) {
            AUTO(assets_free) Assets *assets = scene_assets(SCALE);
            mixer_set_music(mixer, music_for(assets, "bay"));
            mixer_reset(mixer);
        }
        record(&take, mixer, SAMPLE_RATE);
        const float *late = take.stereo.items + SAMPLE_RATE;
        if (HZ_IN_EACH_SECOND[second] == 0)
            assert_true(peak_of(late, SAMPLE_RATE) == 0);
        else
            assert_float_equal(strongest_hz(late, SAMPLE_RATE / 8, 180, 340),
                               HZ_IN_EACH_SECOND[second], 1.5f);
    }
}

TEST(every_tune_plays_through_without_a_gap_or_a_clip) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    AssetList tunes = assets_of_kind(assets, &MUSIC_KIND);
    assert_ptr_not_equal(music_for(assets, NULL), music_for(assets, "bay"));
    assert_ptr_not_equal(music_for(assets, "mesa"), music_for(assets, "bay"));
    assert_int_equal(music_for(assets, "a player's track")->plays_in, MUSIC_FOR_RACES);
    for (int i = 0; i < tunes.count; i++) {
        const Music *music = (const Music *)tunes.items[i];
        AUTO(mixer_free) Mixer *mixer = mixer_new();
        mixer_set_music(mixer, music);
        for (int bar = 0; bar < music->voices.items[0].order.count * music->section_bars; bar++) {
            AUTO(take_free) Take take = {0};
            record(&take, mixer, (int)(SAMPLE_RATE * 240 / music->bpm));
            float rms = rms_of(take.stereo.items, take.stereo.count);
            if (rms < 0.02f)
                fail_msg("bar %d of %s is only %g loud", bar + 1, music->asset.name, (double)rms);
            assert_true(peak_of(take.stereo.items, take.stereo.count) < LOUDEST);
        }
    }
}

TEST(a_wrong_note_is_refused_by_its_step) {
    PhraseNotes notes;
    Error err;
    assert_fails_with(phrase_read(&(Phrase){"C4 . H4"}, &notes, &err), "step 3 is \"H4\"");
    assert_fails_with(phrase_read(&(Phrase){"C4+ E4"}, &notes, &err), "step 1 is \"C4+\"");
    assert_fails_with(phrase_read(&(Phrase){" | "}, &notes, &err), "no steps");
    assert_succeeds(phrase_read(&(Phrase){"Bb3+D4 - . - x"}, &notes, &err));
    assert_int_equal(notes.count, 3);
    assert_int_equal(notes.notes[1].length, 2);
    assert_int_equal(notes.notes[2].start, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_laps_sound_file_the_pitch_follows_the_rpm_and_nothing_clips),
        cmocka_unit_test(a_full_grid_with_music_at_full_volume_does_not_clip),
        cmocka_unit_test(every_cars_engine_sounds_different_and_brighter_under_load),
        cmocka_unit_test(a_players_own_engine_of_layers_is_heard_in_place_of_ours),
        cmocka_unit_test(an_engine_that_comes_nearer_sounds_higher),
        cmocka_unit_test(each_volume_turns_down_its_own_sounds_and_no_others),
        cmocka_unit_test(a_score_is_played_as_written_and_outlasts_its_assets),
        cmocka_unit_test(every_tune_plays_through_without_a_gap_or_a_clip),
        cmocka_unit_test(a_wrong_note_is_refused_by_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
