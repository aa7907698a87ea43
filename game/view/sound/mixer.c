#include "game/view/sound/mixer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "game/view/sound/band.h"
#include "game/view/sound/engine_note.h"

/* Engines cost most to mix, and a town's traffic must leave voices for everything else. */
enum { VOICES = 48, MOST_ENGINES = 16 };

#define INAUDIBLE 0.002f
/* Gains and pitches glide with this share a sample, about 10 ms, so that changes never click. */
#define GLIDE 0.0023f
#define SPEED_OF_SOUND_MPS 343.0f
#define MUSIC_FADE_S 0.6f
/* Only the nearest engines can be told apart, and a full grid of them must not drown the rest. */
#define MOST_ENGINE_POWER 0.12f

typedef struct {
    const Sound *sound; /* NULL while the voice is free */
    Samples samples;    /* borrowed; an engine has none */
    EngineNote engine;
    Bus bus;
    uint64_t key; /* 0 for a sound that plays once */
    bool named;   /* in this frame */
    double place;
    float pitch, wanted_pitch, load, wanted_load;
    float gains[2], wanted_gains[2];
} Voice;

/* A tune that is fading in, playing, or fading out. */
typedef struct {
    Band *band;
    float gain;
} Deck;

struct Mixer {
    pthread_mutex_t lock; /* over the voices, the decks and the volumes */
    Voice voices[VOICES];
    Deck playing, leaving;
    float volumes[BUS_COUNT];

    const Music *music; /* as it was last named */
    Pose ear;
    Vec3 ear_velocity_mps;
    Samples *by_asset;
    size_t capacity;
};

Mixer *mixer_new(void) {
    Mixer *mixer = memory_zeroed(1, sizeof *mixer);
    pthread_mutex_init(&mixer->lock, NULL);
    mixer->ear = POSE_IDENTITY;
    for (Bus bus = 0; bus < BUS_COUNT; bus++)
        mixer->volumes[bus] = 1;
    return mixer;
}

void mixer_reset(Mixer *mixer) {
    pthread_mutex_lock(&mixer->lock);
    memset(mixer->voices, 0, sizeof mixer->voices);
    pthread_mutex_unlock(&mixer->lock);
    mixer->music = NULL;
    for (size_t i = 0; i < mixer->capacity; i++)
        memory_release(&mixer->by_asset[i].items);
}

void mixer_free(Mixer **handle) {
    AUTO_FREE Mixer *mixer = STEAL(*handle);
    if (!mixer)
        return;
    mixer_reset(mixer);
    band_free(&mixer->playing.band);
    band_free(&mixer->leaving.band);
    free(mixer->by_asset);
    pthread_mutex_destroy(&mixer->lock);
}

void mixer_set_volume(Mixer *mixer, Bus bus, float volume) {
    pthread_mutex_lock(&mixer->lock);
    mixer->volumes[bus] = volume;
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_set_music(Mixer *mixer, const Music *music) {
    const Band *present = mixer->playing.band;
    bool same =
        music && present ? music == mixer->music || band_plays(present, music) : !music && !present;
    mixer->music = music;
    if (same)
        return;
    Deck next = {music ? band_new(music) : NULL};
    pthread_mutex_lock(&mixer->lock);
    Band *finished = mixer->leaving.band;
    mixer->leaving = mixer->playing;
    mixer->playing = next;
    pthread_mutex_unlock(&mixer->lock);
    band_free(&finished);
}

void mixer_prepare(Mixer *mixer, const Sound *sound) {
    size_t index = sound->asset.index;
    mixer->by_asset = memory_grow(mixer->by_asset, &mixer->capacity, index + 1, sizeof(Samples));
    if (!mixer->by_asset[index].items && !sound_is_engine(sound))
        mixer->by_asset[index] = synthesize(sound);
}

void mixer_listen(Mixer *mixer, Pose ear, Vec3 velocity_mps) {
    mixer->ear = ear;
    mixer->ear_velocity_mps = velocity_mps;
    pthread_mutex_lock(&mixer->lock);
    for (Voice *voice = mixer->voices; voice != mixer->voices + VOICES; voice++) {
        if (voice->key && !voice->named)
            voice->wanted_gains[0] = voice->wanted_gains[1] = 0;
        voice->named = false;
    }
    pthread_mutex_unlock(&mixer->lock);
}

static float loudness_of(const float *gains) {
    return gains[0] + gains[1];
}

static void find_gains(const Mixer *mixer, const Noise *noise, float *gains) {
    float level = noise->volume, leftness = 0;
    if (noise->range_m > 0) {
        Vec3 heard = pose_to_local(mixer->ear, noise->position);
        float distance_m = vec3_length(heard), ranges = distance_m / noise->range_m;
        level /= 1 + ranges * ranges;
        leftness = 0.85f * heard.x / maxf(distance_m, 2);
    }
    gains[0] = level * sqrtf((1 + leftness) / 2);
    gains[1] = level * sqrtf((1 - leftness) / 2);
}

static float heard_pitch(const Mixer *mixer, const Noise *noise) {
    if (noise->range_m <= 0)
        return noise->pitch;
    Vec3 toward_ear = vec3_unit(vec3_sub(mixer->ear.position, noise->position));
    float closing_mps =
        vec3_dot(vec3_sub(noise->velocity_mps, mixer->ear_velocity_mps), toward_ear);
    return noise->pitch / (1 - clampf(closing_mps / SPEED_OF_SOUND_MPS, -0.4f, 0.4f));
}

static bool plays_engine(const Voice *voice) {
    return voice->sound && sound_is_engine(voice->sound);
}

/* The key's own voice, else a free one, else the quietest if the new sound is louder. One engine
 * too many can only take another's. */
static Voice *choose_voice(Mixer *mixer, uint64_t key, const Sound *sound, float loudness) {
    int engines = 0;
    for (int i = 0; sound_is_engine(sound) && i < VOICES; i++)
        engines += plays_engine(&mixer->voices[i]);
    Voice *chosen = NULL;
    for (Voice *voice = mixer->voices; voice != mixer->voices + VOICES; voice++) {
        if (key && voice->key == key)
            return voice;
        float rival = voice->sound ? loudness_of(voice->wanted_gains) : -1;
        if (rival < loudness && (engines < MOST_ENGINES || plays_engine(voice))) {
            chosen = voice;
            loudness = rival;
        }
    }
    return chosen;
}

static Voice voice_for(const Mixer *mixer, uint64_t key, const Noise *noise) {
    const Sound *sound = noise->sound;
    Voice voice = {sound,      mixer->by_asset[sound->asset.index], .bus = sound->bus,
                   .key = key, .pitch = heard_pitch(mixer, noise),  .load = noise->load};
    if (sound_is_engine(sound)) {
        voice.engine = (EngineNote){*sound->engine, {key}};
        voice.bus = BUS_ENGINES;
    }
    /* Loops start at different places, or four tyres would sound like one loud one. */
    if (voice.samples.loop)
        voice.place = (double)(key % voice.samples.count);
    return voice;
}

void mixer_hold(Mixer *mixer, uint64_t key, const Noise *noise) {
    float gains[2];
    find_gains(mixer, noise, gains);
    /* An engine never ends, so it can only be held. */
    if (loudness_of(gains) < INAUDIBLE || (sound_is_engine(noise->sound) && !key))
        return;
    mixer_prepare(mixer, noise->sound);
    pthread_mutex_lock(&mixer->lock);
    Voice *voice = choose_voice(mixer, key, noise->sound, loudness_of(gains));
    if (voice && (!key || voice->key != key || voice->sound != noise->sound)) {
        *voice = voice_for(mixer, key, noise);
        for (int ear = 0; ear < 2 && !key; ear++)
            voice->gains[ear] = gains[ear] * mixer->volumes[voice->bus];
    }
    if (voice) {
        voice->named = true;
        voice->wanted_pitch = heard_pitch(mixer, noise);
        voice->wanted_load = noise->load;
        memcpy(voice->wanted_gains, gains, sizeof gains);
    }
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_play(Mixer *mixer, const Noise *noise) {
    mixer_hold(mixer, 0, noise);
}

/* Returns false once a sound that plays once has ended. */
static bool next_sample(Voice *voice, float *sample) {
    voice->pitch = lerpf(voice->pitch, voice->wanted_pitch, GLIDE);
    if (!voice->samples.items) {
        voice->load = approachf(voice->load, voice->wanted_load, GLIDE / 8);
        *sample = engine_note_next(&voice->engine, voice->pitch, voice->load);
        return true;
    }
    const float *samples = voice->samples.items;
    int count = voice->samples.count, index = (int)voice->place;
    *sample = lerpf(samples[index], samples[(index + 1) % count], (float)(voice->place - index));
    voice->place += voice->pitch;
    if (voice->place < count)
        return true;
    voice->place = fmod(voice->place, count);
    return voice->key != 0;
}

/* Returns false once the voice has ended. */
static bool mix_voice(Voice *voice, float volume, float *stereo, int frames) {
    float wanted[2] = {voice->wanted_gains[0] * volume, voice->wanted_gains[1] * volume};
    for (int frame = 0; frame < frames; frame++) {
        float sample;
        if (!next_sample(voice, &sample))
            return false;
        for (int ear = 0; ear < 2; ear++)
            stereo[2 * frame + ear] += sample * follow(&voice->gains[ear], wanted[ear], GLIDE);
    }
    return loudness_of(voice->gains) + loudness_of(wanted) > INAUDIBLE / 2;
}

static float engine_headroom(const Mixer *mixer) {
    float power = 0;
    for (const Voice *voice = mixer->voices; voice != mixer->voices + VOICES; voice++)
        for (int ear = 0; ear < 2 && voice->sound && voice->bus == BUS_ENGINES; ear++)
            power += voice->wanted_gains[ear] * voice->wanted_gains[ear];
    return power > MOST_ENGINE_POWER ? sqrtf(MOST_ENGINE_POWER / power) : 1;
}

static void mix_deck(Deck *deck, float wanted_gain, float *stereo, int frames) {
    float gain = approachf(deck->gain, wanted_gain, (float)frames * SAMPLE_S / MUSIC_FADE_S);
    if (deck->band && gain + deck->gain > 0)
        band_render(deck->band, stereo, frames, deck->gain, gain);
    deck->gain = gain;
}

void mixer_render(Mixer *mixer, float *stereo, int frames) {
    memset(stereo, 0, 2 * sizeof(float) * frames);
    pthread_mutex_lock(&mixer->lock);
    float volumes[BUS_COUNT];
    memcpy(volumes, mixer->volumes, sizeof volumes);
    volumes[BUS_ENGINES] *= engine_headroom(mixer);
    for (Voice *voice = mixer->voices; voice != mixer->voices + VOICES; voice++)
        if (voice->sound && !mix_voice(voice, volumes[voice->bus], stereo, frames))
            *voice = (Voice){0};
    mix_deck(&mixer->playing, volumes[BUS_MUSIC], stereo, frames);
    mix_deck(&mixer->leaving, 0, stereo, frames);
    pthread_mutex_unlock(&mixer->lock);
    /* Nearly straight for quiet sound, and bending so that no pile-up can ever reach 1. */
    for (int i = 0; i < 2 * frames; i++)
        stereo[i] /= sqrtf(1 + stereo[i] * stereo[i]);
}
