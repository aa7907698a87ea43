/* Oscillators and filters for sound that is made as it plays. */
#pragma once

#include "game/engine/random.h"
#include "game/view/sound/synth.h"

#define SAMPLE_S (1.0f / SAMPLE_RATE)

static inline float wrap_phase(float phase) {
    return phase >= 1 ? phase - (float)(int)phase : phase;
}

/* One turn as `phase` goes from 0 to 1, good to a thousandth. */
static inline float quick_sine(float phase) {
    float x = 1 - 2 * phase, parabola = 4 * x * (1 - fabsf(x));
    return parabola * (0.775f + 0.225f * fabsf(parabola));
}

/* A saw with its corner rounded over one sample each way, since a sharp one aliases. */
static inline float smooth_saw(float phase, float step) {
    float near = phase < step ? phase / step - 1 : phase > 1 - step ? (phase - 1) / step + 1 : 0;
    return 2 * phase - 1 - near * fabsf(near);
}

static inline float oscillate(Wave wave, float phase, float step, Random *random) {
    switch (wave) {
    case WAVE_SINE:
        return quick_sine(phase);
    case WAVE_SAW:
        return smooth_saw(phase, step);
    case WAVE_SQUARE:
        return smooth_saw(wrap_phase(phase + 0.5f), step) - smooth_saw(phase, step);
    default:
        return random_between(random, -1, 1);
    }
}

/* The share of the way that a one-pole filter moves in each sample. */
static inline float pole_at(float frequency_hz) {
    float angle = 2 * PI * frequency_hz * SAMPLE_S;
    return angle / (1 + angle);
}

static inline float follow(float *state, float input, float pole) {
    return *state += pole * (input - *state);
}

/* The factor for each sample that halves a level in this time. */
static inline float halving_in(float seconds) {
    return powf(0.5f, SAMPLE_S / seconds);
}

/* Rings at one frequency, like a pipe. */
typedef struct {
    float band, low;
} Resonator;

static inline float resonate(Resonator *resonator, float input, float frequency_hz, float damping) {
    float rate = 2 * PI * frequency_hz * SAMPLE_S;
    resonator->low += rate * resonator->band;
    resonator->band += rate * (input - resonator->low - damping * resonator->band);
    return resonator->band * damping;
}
