/* Mixes positioned sounds and music into stereo. One thread plays them while another pulls the
 * samples. */
#pragma once

#include "game/engine/defs/music.h"
#include "game/view/sound/synth.h"

typedef struct Mixer Mixer;

typedef struct {
    const Sound *sound;
    Vec3 position;
    float volume, pitch;
    float range_m; /* 0 plays in the listener's head */
    float load;    /* of an engine, from 0 to 1 */
    Vec3 velocity_mps;
} Noise;

Mixer *mixer_new(void);
void mixer_free(Mixer **handle);
/* Silences everything but the music, and drops the samples. Call it before the assets go. */
void mixer_reset(Mixer *mixer);

/* From 0 to 1. It applies at once, to what is already playing too. */
void mixer_set_volume(Mixer *mixer, Bus bus, float volume);

/* Synthesises the sound now, and not when it first plays. */
void mixer_prepare(Mixer *mixer, const Sound *sound);

/* Starts a frame. Held sounds that were not named in the last one fade out. `ear` faces -y. */
void mixer_listen(Mixer *mixer, Pose ear, Vec3 velocity_mps);
void mixer_play(Mixer *mixer, const Noise *noise);
/* Keeps a sound repeating for as long as each frame names its key, which is not 0. */
void mixer_hold(Mixer *mixer, uint64_t key, const Noise *noise);
/* Fades over to this tune, or with NULL to silence. Naming the same one again costs nothing. */
void mixer_set_music(Mixer *mixer, const Music *music);

/* Fills in pairs of left and right samples, all within -1 and 1. */
void mixer_render(Mixer *mixer, float *stereo, int frames);
