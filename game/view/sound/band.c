#include "game/view/sound/band.h"

#include <stdlib.h>

#include "common/fields/json.h"
#include "common/memory.h"
#include "game/view/sound/waves.h"

enum { MAX_TONES = 32, ECHO_SIXTEENTHS = 3 };

#define ECHO_FEEDBACK 0.4f
#define SILENT 0.001f
#define DROP_HALVES_S 0.012f

typedef struct {
    Instrument instrument;
    int step;
    PhraseNotes *phrases;
    int32_t *order;
    int section_count;
} Part;

/* A note that is sounding. */
typedef struct {
    const Instrument *instrument; /* NULL while the tone is free */
    float step, phases[2];
    int held_frames;
    float rise, fall, release, drop; /* envelopes, from 0 to 1 */
    float low[2], high;
} Tone;

struct Band {
    json_t *score;
    Part *parts;
    int part_count, section_sixteenths, frames_per_sixteenth;
    int sixteenth, frames_to_next;
    Tone tones[MAX_TONES];
    Random random;
    float *echo; /* pairs */
    int echo_frames, echo_place;
};

static Part part_from(const MusicVoice *voice) {
    Part part = {
        voice->instrument, voice->step, memory_zeroed(voice->phrases.count, sizeof(PhraseNotes)),
        memory_copy(voice->order.items, voice->order.count * sizeof(int32_t)), voice->order.count};
    Error checked_on_loading;
    for (int i = 0; i < voice->phrases.count; i++)
        phrase_read(&voice->phrases.items[i], &part.phrases[i], &checked_on_loading);
    return part;
}

Band *band_new(const Music *music) {
    Band *band = memory_zeroed(1, sizeof *band);
    band->score = fields_to_json(MUSIC_KIND.schema, music, false);
    band->part_count = music->voices.count;
    band->parts = memory_zeroed(band->part_count, sizeof(Part));
    for (int i = 0; i < band->part_count; i++)
        band->parts[i] = part_from(&music->voices.items[i]);
    band->section_sixteenths = music->section_bars * SIXTEENTHS_PER_BAR;
    band->frames_per_sixteenth = (int)(SAMPLE_RATE * 60 / (4 * music->bpm));
    band->echo_frames = ECHO_SIXTEENTHS * band->frames_per_sixteenth;
    band->echo = memory_zeroed(band->echo_frames, 2 * sizeof(float));
    return band;
}

void band_free(Band **handle) {
    AUTO_FREE Band *band = STEAL(*handle);
    if (!band)
        return;
    for (int i = 0; i < band->part_count; i++) {
        free(band->parts[i].phrases);
        free(band->parts[i].order);
    }
    free(band->parts);
    free(band->echo);
    json_decref(band->score);
}

bool band_plays(const Band *band, const Music *music) {
    AUTO_JSON json_t *score = fields_to_json(MUSIC_KIND.schema, music, false);
    return json_equal(score, band->score);
}

static float level_of(const Tone *tone) {
    return tone->instrument ? lerpf(tone->instrument->sustain, 1, tone->fall) * tone->release : 0;
}

static void strike(Band *band, const Part *part, const PhraseNote *note) {
    Tone *quietest = band->tones;
    for (Tone *tone = band->tones; tone != band->tones + MAX_TONES; tone++)
        if (level_of(tone) < level_of(quietest))
            quietest = tone;
    *quietest = (Tone){&part->instrument, note->frequency_hz * SAMPLE_S,
                       {0, 0.3f},         note->length * part->step * band->frames_per_sixteenth,
                       .fall = 1,         .release = 1,
                       .drop = 1};
}

static void play_sixteenth(Band *band, const Part *part) {
    int section = band->sixteenth / band->section_sixteenths % part->section_count;
    int within = band->sixteenth % band->section_sixteenths;
    if (part->order[section] == 0 || within % part->step)
        return;
    const PhraseNotes *phrase = &part->phrases[part->order[section] - 1];
    for (int i = 0; i < phrase->count; i++)
        if (phrase->notes[i].start == within / part->step % phrase->steps)
            strike(band, part, &phrase->notes[i]);
}

static float next_wave(Tone *tone, Random *random) {
    const Instrument *instrument = tone->instrument;
    float step = tone->step * (1 + instrument->drop * tone->drop), sum = 0;
    for (int i = 0; i < (instrument->detune > 0 ? 2 : 1); i++) {
        step = minf(step, 0.45f);
        tone->phases[i] = wrap_phase(tone->phases[i] + step);
        sum += oscillate(instrument->wave, tone->phases[i], step, random);
        step *= 1 + instrument->detune;
    }
    return sum;
}

/* Envelopes stop short of nothing, where the arithmetic of denormal numbers is slow. */
static float shrunk(float envelope, float factor) {
    return maxf(envelope * factor, 1e-6f);
}

static void render_tone(Tone *tone, Random *random, float *dry, float *sent, int frames) {
    const Instrument *instrument = tone->instrument;
    float fall = halving_in(instrument->decay_s), release = halving_in(instrument->release_s);
    float drop = halving_in(DROP_HALVES_S), high_pole = pole_at(instrument->highpass_hz);
    float first_pole = pole_at(instrument->lowpass_hz.x);
    float last_pole = pole_at(instrument->lowpass_hz.y);
    float gains[2] = {sqrtf(1 - instrument->pan), sqrtf(1 + instrument->pan)};
    for (int frame = 0; frame < frames; frame++) {
        float pole = lerpf(last_pole, first_pole, tone->fall);
        float sample =
            follow(&tone->low[1], follow(&tone->low[0], next_wave(tone, random), pole), pole);
        sample -= follow(&tone->high, sample, high_pole);
        tone->rise = minf(1, tone->rise + SAMPLE_S / instrument->attack_s);
        tone->fall = shrunk(tone->fall, fall);
        tone->drop = shrunk(tone->drop, drop);
        if (tone->held_frames-- <= 0)
            tone->release = shrunk(tone->release, release);
        sample *= instrument->volume * tone->rise * level_of(tone);
        dry[2 * frame] += sample * gains[0];
        dry[2 * frame + 1] += sample * gains[1];
        sent[frame] += sample * instrument->echo;
    }
    if (level_of(tone) < SILENT)
        tone->instrument = NULL;
}

/* The echo comes from the left, then from the right, and so on. */
static void add_echo(Band *band, float *stereo, const float *sent, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        float *stored = &band->echo[2 * band->echo_place];
        float left = stored[0], right = fabsf(stored[1]) > 1e-9f ? stored[1] : 0;
        stereo[2 * frame] += left;
        stereo[2 * frame + 1] += right;
        stored[0] = sent[frame] + ECHO_FEEDBACK * right;
        stored[1] = sqrtf(ECHO_FEEDBACK) * left;
        band->echo_place = (band->echo_place + 1) % band->echo_frames;
    }
}

void band_render(Band *band, float *stereo, int frames, float from_gain, float to_gain) {
    enum { BLOCK_FRAMES = 256 };
    for (int done = 0; done < frames;) {
        if (band->frames_to_next == 0) {
            for (int i = 0; i < band->part_count; i++)
                play_sixteenth(band, &band->parts[i]);
            band->sixteenth++;
            band->frames_to_next = band->frames_per_sixteenth;
        }
        int count = (int)minf(BLOCK_FRAMES, (float)(frames - done));
        count = count < band->frames_to_next ? count : band->frames_to_next;
        float block[2 * BLOCK_FRAMES] = {0}, sent[BLOCK_FRAMES] = {0};
        for (Tone *tone = band->tones; tone != band->tones + MAX_TONES; tone++)
            if (tone->instrument)
                render_tone(tone, &band->random, block, sent, count);
        add_echo(band, block, sent, count);
        for (int i = 0; i < 2 * count; i++)
            stereo[2 * done + i] +=
                block[i] * lerpf(from_gain, to_gain, (float)(2 * done + i) / (float)(2 * frames));
        band->frames_to_next -= count;
        done += count;
    }
}
