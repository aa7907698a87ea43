#include "game/view/sound/mixer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { VOICES = 48 };

#define INAUDIBLE 0.002f
/* Gains and pitches glide with this share a sample, about 10 ms, so that changes never click. */
#define GLIDE 0.0023f

typedef struct {
    Samples samples; /* borrowed; none while the voice is free */
    uint64_t key;    /* 0 for a sound that plays once */
    bool named;      /* in this frame */
    double place;
    float pitch, wanted_pitch;
    float gains[2], wanted_gains[2];
} Voice;

struct Mixer {
    pthread_mutex_t lock; /* over the voices */
    Voice voices[VOICES];
    Pose ear;
    float volume;
    Samples *by_asset;
    size_t capacity;
};

Mixer *mixer_new(void) {
    Mixer *mixer = memory_zeroed(1, sizeof *mixer);
    pthread_mutex_init(&mixer->lock, NULL);
    mixer->ear = POSE_IDENTITY;
    mixer->volume = 1;
    return mixer;
}

void mixer_reset(Mixer *mixer) {
    pthread_mutex_lock(&mixer->lock);
    memset(mixer->voices, 0, sizeof mixer->voices);
    pthread_mutex_unlock(&mixer->lock);
    for (size_t i = 0; i < mixer->capacity; i++)
        memory_release(&mixer->by_asset[i].items);
}

void mixer_free(Mixer **handle) {
    AUTO_FREE Mixer *mixer = STEAL(*handle);
    if (!mixer)
        return;
    mixer_reset(mixer);
    free(mixer->by_asset);
    pthread_mutex_destroy(&mixer->lock);
}

void mixer_prepare(Mixer *mixer, const Sound *sound) {
    size_t index = sound->asset.index;
    mixer->by_asset = memory_grow(mixer->by_asset, &mixer->capacity, index + 1, sizeof(Samples));
    if (!mixer->by_asset[index].items)
        mixer->by_asset[index] = synthesize(sound);
}

void mixer_listen(Mixer *mixer, Pose ear, float volume) {
    mixer->ear = ear;
    mixer->volume = volume;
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
    float level = noise->volume * mixer->volume, leftness = 0;
    if (noise->range_m > 0) {
        Vec3 heard = pose_to_local(mixer->ear, noise->position);
        float distance_m = vec3_length(heard), ranges = distance_m / noise->range_m;
        level /= 1 + ranges * ranges;
        leftness = 0.85f * heard.x / maxf(distance_m, 2);
    }
    gains[0] = level * sqrtf((1 + leftness) / 2);
    gains[1] = level * sqrtf((1 - leftness) / 2);
}

/* The key's own voice, else a free one, else the quietest if the new sound is louder. */
static Voice *choose_voice(Mixer *mixer, uint64_t key, float loudness) {
    Voice *chosen = NULL;
    for (Voice *voice = mixer->voices; voice != mixer->voices + VOICES; voice++) {
        if (key && voice->key == key)
            return voice;
        float rival = voice->samples.items ? loudness_of(voice->wanted_gains) : -1;
        if (rival < loudness) {
            chosen = voice;
            loudness = rival;
        }
    }
    return chosen;
}

void mixer_hold(Mixer *mixer, uint64_t key, const Noise *noise) {
    float gains[2];
    find_gains(mixer, noise, gains);
    if (loudness_of(gains) < INAUDIBLE)
        return;
    mixer_prepare(mixer, noise->sound);
    Samples samples = mixer->by_asset[noise->sound->asset.index];
    pthread_mutex_lock(&mixer->lock);
    Voice *voice = choose_voice(mixer, key, loudness_of(gains));
    if (voice && (!key || voice->key != key || voice->samples.items != samples.items)) {
        /* Loops start at different places, or four tyres would sound like one loud one. */
        *voice = (Voice){samples, key, .place = samples.loop ? (double)(key % samples.count) : 0,
                         .pitch = noise->pitch};
        if (!key)
            memcpy(voice->gains, gains, sizeof gains);
    }
    if (voice) {
        voice->named = true;
        voice->wanted_pitch = noise->pitch;
        memcpy(voice->wanted_gains, gains, sizeof gains);
    }
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_play(Mixer *mixer, const Noise *noise) {
    mixer_hold(mixer, 0, noise);
}

/* Returns false once the voice has ended. */
static bool mix_voice(Voice *voice, float *stereo, int frames) {
    const float *samples = voice->samples.items;
    int count = voice->samples.count;
    for (int frame = 0; frame < frames; frame++) {
        int index = (int)voice->place;
        float sample =
            lerpf(samples[index], samples[(index + 1) % count], (float)(voice->place - index));
        for (int ear = 0; ear < 2; ear++) {
            voice->gains[ear] = lerpf(voice->gains[ear], voice->wanted_gains[ear], GLIDE);
            stereo[2 * frame + ear] += sample * voice->gains[ear];
        }
        voice->pitch = lerpf(voice->pitch, voice->wanted_pitch, GLIDE);
        voice->place += voice->pitch;
        if (voice->place >= count && !voice->key)
            return false;
        if (voice->place >= count)
            voice->place -= count;
    }
    return loudness_of(voice->gains) + loudness_of(voice->wanted_gains) > INAUDIBLE / 2;
}

void mixer_render(Mixer *mixer, float *stereo, int frames) {
    memset(stereo, 0, 2 * sizeof(float) * frames);
    pthread_mutex_lock(&mixer->lock);
    for (Voice *voice = mixer->voices; voice != mixer->voices + VOICES; voice++)
        if (voice->samples.items && !mix_voice(voice, stereo, frames))
            *voice = (Voice){0};
    pthread_mutex_unlock(&mixer->lock);
    /* Nearly straight for quiet sound, and bending so that no pile-up can ever reach 1. */
    for (int i = 0; i < 2 * frames; i++)
        stereo[i] /= sqrtf(1 + stereo[i] * stereo[i]);
}
