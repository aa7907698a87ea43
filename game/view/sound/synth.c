#include "game/view/sound/synth.h"

#include "common/memory.h"
#include "game/engine/random.h"

/* A loop's ends are blended over this, and a single sound fades out over it. */
enum { SEAM_SAMPLES = SAMPLE_RATE / 50 };

static float wave_at(Wave wave, float phase, Random *random) {
    switch (wave) {
    case WAVE_SINE:
        return sinf(2 * PI * phase);
    case WAVE_SAW:
        return 2 * phase - 1;
    case WAVE_SQUARE:
        return phase < 0.5f ? 1 : -1;
    default:
        return random_between(random, -1, 1);
    }
}

static void add_layer(const Sound *sound, int index, float *samples, int count) {
    const SoundLayer *layer = &sound->layers.items[index];
    Random random = {(uint64_t)index};
    /* Sweeps go by equal ratios, as the ear hears them. */
    double steps = sound->length_s * SAMPLE_RATE;
    double frequency_hz = layer->frequency_hz.x, lowpass_hz = layer->lowpass_hz.x,
           level = layer->volume;
    double frequency_step = pow(layer->frequency_hz.y / frequency_hz, 1 / steps);
    double lowpass_step = pow(layer->lowpass_hz.y / lowpass_hz, 1 / steps);
    double decay_step = layer->decay_s > 0 ? pow(0.5, 1.0 / (layer->decay_s * SAMPLE_RATE)) : 1;
    float phase = 0, first_pole = 0, second_pole = 0;
    int start = (int)(layer->start_s * SAMPLE_RATE);
    for (int i = start; i < count && level > 1e-6; i++) {
        float seconds = (float)(i - start) / SAMPLE_RATE;
        phase += (float)(frequency_hz / SAMPLE_RATE);
        phase -= floorf(phase);
        float opening = minf(1, 2 * PI * (float)lowpass_hz / SAMPLE_RATE);
        first_pole += opening * (wave_at(layer->wave, phase, &random) - first_pole);
        second_pole += opening * (first_pole - second_pole);
        float attack = sound->loop || layer->attack_s == 0 ? 1 : rampf(0, layer->attack_s, seconds);
        float throb = 1 - layer->wobble * (0.5f + 0.5f * sinf(2 * PI * layer->wobble_hz * seconds));
        samples[i] += second_pole * attack * throb * (float)level;
        frequency_hz *= frequency_step;
        lowpass_hz *= lowpass_step;
        level *= decay_step;
    }
}

Samples synthesize(const Sound *sound) {
    int count = (int)(sound->length_s * SAMPLE_RATE);
    float *samples = memory_zeroed(count + SEAM_SAMPLES, sizeof(float));
    for (int i = 0; i < sound->layers.count; i++)
        add_layer(sound, i, samples, count + SEAM_SAMPLES);
    for (int i = 0; i < SEAM_SAMPLES; i++) {
        float share = (float)i / SEAM_SAMPLES;
        if (sound->loop)
            samples[i] = lerpf(samples[count + i], samples[i], share);
        else
            samples[count - 1 - i] *= share;
    }
    float peak = 1e-6f;
    for (int i = 0; i < count; i++)
        peak = maxf(peak, fabsf(samples[i]));
    for (int i = 0; i < count; i++)
        samples[i] /= peak;
    return (Samples){samples, count, sound->loop};
}
