/* A tune as a score: voices, each with an instrument, some phrases, and the order to play them in.
 */
#pragma once

#include "game/engine/defs/sound.h"

enum { PHRASE_BYTES = 512, MAX_PHRASE_NOTES = PHRASE_BYTES / 2, SIXTEENTHS_PER_BAR = 16 };

typedef enum { MUSIC_FOR_RACES, MUSIC_FOR_MENUS } MusicUse;

typedef struct {
    int32_t wave;
    float volume, pan, echo;
    float attack_s, decay_s, sustain, release_s;
    Vec2 lowpass_hz;
    float highpass_hz, detune, drop;
} Instrument;

typedef struct {
    char text[PHRASE_BYTES];
} Phrase;

typedef struct {
    Instrument instrument;
    int32_t step;
    LIST(Phrase) phrases;
    LIST(int32_t) order;
} MusicVoice;

typedef struct {
    char name[NAME_BYTES];
} MusicTrackName;

typedef struct {
    Asset asset;
    int32_t plays_in;
    LIST(MusicTrackName) tracks;
    float bpm;
    int32_t section_bars;
    LIST(MusicVoice) voices;
} Music;

extern const AssetKind MUSIC_KIND;

/* Times are in the phrase's own steps. */
typedef struct {
    int start, length;
    float frequency_hz;
} PhraseNote;

typedef struct {
    PhraseNote notes[MAX_PHRASE_NOTES];
    int count, steps;
} PhraseNotes;

bool phrase_read(const Phrase *phrase, PhraseNotes *out, Error *err);

/* The tune that names the track, else one of those for races. With NULL, the menus' tune. NULL if
 * there is none. */
const Music *music_for(const Assets *assets, const char *track);
