#include "game/engine/defs/music.h"

#include <string.h>

#include "common/text.h"

enum { SEMITONES_PER_OCTAVE = 12, A4_SEMITONE = 57 };

#define A4_HZ 440.0f

/* Reads such as "F#3" or "Bb4", and moves past it. A drum's "x" is A4. */
static bool read_pitch(const char **cursor, float *frequency_hz) {
    static const int SEMITONES[] = {9, 11, 0, 2, 4, 5, 7};
    const char *at = *cursor;
    int semitone = A4_SEMITONE;
    if (*at >= 'A' && *at <= 'G') {
        semitone = SEMITONES[*at++ - 'A'];
        if (*at == '#' || *at == 'b')
            semitone += *at++ == '#' ? 1 : -1;
        if (*at < '0' || *at > '8')
            return false;
        semitone += (*at - '0') * SEMITONES_PER_OCTAVE;
    } else if (*at != 'x') {
        return false;
    }
    *cursor = at + 1;
    *frequency_hz = A4_HZ * powf(2, (float)(semitone - A4_SEMITONE) / SEMITONES_PER_OCTAVE);
    return true;
}

static bool read_chord(const char *word, const char *end, PhraseNotes *out) {
    for (;;) {
        float frequency_hz;
        if (!read_pitch(&word, &frequency_hz))
            return false;
        out->notes[out->count++] = (PhraseNote){out->steps, 1, frequency_hz};
        if (word == end)
            return true;
        if (*word++ != '+')
            return false;
    }
}

static void hold_last_notes(PhraseNotes *out) {
    for (int i = 0; i < out->count; i++)
        out->notes[i].length += out->notes[i].start + out->notes[i].length == out->steps;
}

bool phrase_read(const Phrase *phrase, PhraseNotes *out, Error *err) {
    static const char GAPS[] = " |";
    out->count = out->steps = 0;
    const char *word = phrase->text;
    for (; *(word += strspn(word, GAPS)); out->steps++) {
        int length = (int)strcspn(word, GAPS);
        if (length == 1 && *word == '-')
            hold_last_notes(out);
        else if ((length != 1 || *word != '.') && !read_chord(word, word + length, out))
            return error_set(err, "step %d is \"%.*s\", expected such as C4, F#3+A3, x, - or .",
                             out->steps + 1, length, word);
        word += length;
    }
    return out->steps > 0 || error_set(err, "it has no steps");
}

static bool check_voice(const void *value, Error *err) {
    const MusicVoice *voice = value;
    PhraseNotes notes;
    for (int i = 0; i < voice->phrases.count; i++)
        if (!phrase_read(&voice->phrases.items[i], &notes, err))
            return error_wrap(err, "phrases[%d]", i);
    for (int i = 0; i < voice->order.count; i++)
        if (voice->order.items[i] > voice->phrases.count)
            return error_set(err, "order[%d] is %d, but the last phrase is number %d", i,
                             voice->order.items[i], voice->phrases.count);
    return true;
}

static const Field INSTRUMENT_FIELDS[] = {
    FIELD(Instrument, wave, FIELD_ENUM, "Its timbre", .names = WAVE_NAMES),
    FIELD(Instrument, volume, FIELD_FLOAT, "Of each note", 0, 1, .fallback = {0.1}),
    FIELD(Instrument, pan, FIELD_FLOAT, "From left to right", -1, 1),
    FIELD(Instrument, echo, FIELD_FLOAT, "The share that comes back after three sixteenths", 0, 1),
    FIELD(Instrument, attack_s, FIELD_FLOAT, "A note's rise", 0.001, 4, .fallback = {0.004}),
    FIELD(Instrument, decay_s, FIELD_FLOAT, "It falls half way to `sustain` in this time", 0.002, 4,
          .fallback = {0.15}),
    FIELD(Instrument, sustain, FIELD_FLOAT, "The level of a held note", 0, 1),
    FIELD(Instrument, release_s, FIELD_FLOAT, "It halves in this time once it is let go", 0.002, 1,
          .fallback = {0.03}),
    FIELD(Instrument, lowpass_hz, FIELD_FLOAT, "Dulls it above this, at first and once decayed", 40,
          16000, .fallback = {16000, 16000}),
    FIELD(Instrument, highpass_hz, FIELD_FLOAT, "Thins it below this", 0, 12000),
    FIELD(Instrument, detune, FIELD_FLOAT, "Adds a second wave, sharper by this share", 0, 2),
    FIELD(Instrument, drop, FIELD_FLOAT, "A drum starts this many times its pitch too high", 0, 10),
    {0},
};
static const Schema INSTRUMENT_SCHEMA = {"instrument", sizeof(Instrument), INSTRUMENT_FIELDS};

static const Field VOICE_FIELDS[] = {
    FIELD(MusicVoice, instrument, FIELD_STRUCT, "How it sounds", .schema = &INSTRUMENT_SCHEMA),
    FIELD(MusicVoice, step, FIELD_INT, "Sixteenth notes in each step of its phrases", 1, 64,
          .fallback = {1}),
    FIELD(
        MusicVoice, phrases, FIELD_LIST,
        "Steps between spaces or bar lines: a note (F#3), a chord (C4+E4+G4), a drum's hit (x), a "
        "hold (-) or a rest (.). A phrase repeats to fill its section",
        1, 16, .required = true, .item = ITEM(Phrase, FIELD_TEXT)),
    FIELD(MusicVoice, order, FIELD_LIST,
          "The phrase for each section, from 1; 0 rests. Then it starts again", 1, 64,
          .required = true, .item = ITEM(int32_t, FIELD_INT, 0, 16)),
    {0},
};
static const Schema VOICE_SCHEMA = {"music voice", sizeof(MusicVoice), VOICE_FIELDS,
                                    .check = check_voice};

static const Field MUSIC_FIELDS[] = {
    FIELD(Music, plays_in, FIELD_ENUM, "Where it is heard", .names = NAMES("races", "menus")),
    FIELD(Music, tracks, FIELD_LIST, "Circuits that always get this tune", 0, 64,
          .item = ITEM(MusicTrackName, FIELD_TEXT)),
    FIELD(Music, bpm, FIELD_FLOAT, "Beats a minute, four to a bar", 40, 240, .fallback = {120}),
    FIELD(Music, section_bars, FIELD_INT, "Bars in a section", 1, 16, .fallback = {4}),
    FIELD(Music, voices, FIELD_LIST, "Played together", 1, 12, .required = true,
          .item = ITEM_STRUCT(MusicVoice, VOICE_SCHEMA)),
    {0},
};
static const Schema MUSIC_SCHEMA = {"music", sizeof(Music), MUSIC_FIELDS,
                                    "A tune, synthesised as it plays."};

const AssetKind MUSIC_KIND = {"music", &MUSIC_SCHEMA};

static bool names_track(const Music *music, const char *track) {
    for (int i = 0; i < music->tracks.count; i++)
        if (text_equal(music->tracks.items[i].name, track))
            return true;
    return false;
}

/* A player's tune comes before ours, and one that names the track before one that does not. */
static int claim_of(const Music *music, const char *track) {
    if (music->plays_in != (track ? MUSIC_FOR_RACES : MUSIC_FOR_MENUS))
        return 0;
    return 1 + !music->asset.shipped + (track && names_track(music, track) ? 2 : 0);
}

const Music *music_for(const Assets *assets, const char *track) {
    AssetList tunes = assets_of_kind(assets, &MUSIC_KIND);
    const Music *chosen = NULL;
    int best_claim = 0;
    /* Among equals the track's name decides, so that each track keeps to one tune. */
    size_t first = track ? strlen(track) + (unsigned char)track[0] : 0;
    for (int i = 0; i < tunes.count; i++) {
        const Music *music = (const Music *)tunes.items[(first + i) % tunes.count];
        if (claim_of(music, track) > best_claim) {
            best_claim = claim_of(music, track);
            chosen = music;
        }
    }
    return chosen;
}
