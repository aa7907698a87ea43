#include "game/engine/defs/sound.h"

static const Field LAYER_FIELDS[] = {
    FIELD(SoundLayer, wave, FIELD_ENUM, "Its timbre",
          .names = NAMES("sine", "saw", "square", "noise")),
    FIELD(SoundLayer, frequency_hz, FIELD_FLOAT, "At the start and at the end", 1, 16000,
          .fallback = {440, 440}),
    FIELD(SoundLayer, lowpass_hz, FIELD_FLOAT, "Dulls it above this, at the start and at the end",
          10, 20000, .fallback = {20000, 20000}),
    FIELD(SoundLayer, volume, FIELD_FLOAT, "Against the other layers", 0, 10, .fallback = {1}),
    FIELD(SoundLayer, start_s, FIELD_FLOAT, "When it begins", 0, 10),
    FIELD(SoundLayer, attack_s, FIELD_FLOAT, "Its rise to full volume", 0, 10, .fallback = {0.003}),
    FIELD(SoundLayer, decay_s, FIELD_FLOAT, "It halves in this time; 0 holds", 0, 10),
    FIELD(SoundLayer, wobble_hz, FIELD_FLOAT, "The rate of a throb in its volume", 0, 500),
    FIELD(SoundLayer, wobble, FIELD_FLOAT, "The throb's depth", 0, 1),
    {0},
};
static const Schema LAYER_SCHEMA = {"sound layer", sizeof(SoundLayer), LAYER_FIELDS};

static const Field SOUND_FIELDS[] = {
    FIELD(Sound, length_s, FIELD_FLOAT, "Of the whole sound", 0.05, 10, .required = true),
    FIELD(Sound, loop, FIELD_BOOL, "Its end is blended into its start, for running effects"),
    FIELD(Sound, layers, FIELD_LIST, "Added together, then brought to full scale", 1, 16,
          .required = true, .item = ITEM_STRUCT(SoundLayer, LAYER_SCHEMA)),
    {0},
};
static const Schema SOUND_SCHEMA = {"sound", sizeof(Sound), SOUND_FIELDS,
                                    "Synthesised from layers of simple waves."};

const AssetKind SOUND_KIND = {"sounds", &SOUND_SCHEMA};
