#include "game/engine/defs/sound.h"

#define SHORTEST_S 0.05f

static const Field LAYER_FIELDS[] = {
    FIELD(SoundLayer, wave, FIELD_ENUM, "Its timbre", .names = WAVE_NAMES),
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

static const Field ENGINE_FIELDS[] = {
    FIELD(EngineSound, cylinders, FIELD_INT, "More of them fire at a higher pitch", 1, 16,
          .fallback = {6}),
    FIELD(EngineSound, pipes_hz, FIELD_FLOAT, "Two pitches at which its exhaust rings", 40, 4000,
          .fallback = {180, 620}),
    FIELD(EngineSound, bright_hz, FIELD_FLOAT, "How far its overtones reach at full throttle", 100,
          8000, .fallback = {1500}),
    FIELD(EngineSound, burble, FIELD_FLOAT, "How much the cylinders differ", 0, 1,
          .fallback = {0.35}),
    FIELD(EngineSound, rasp, FIELD_FLOAT, "Noise in each firing", 0, 2, .fallback = {0.4}),
    FIELD(EngineSound, whine, FIELD_FLOAT, "Of gears or a turbo, under load", 0, 1),
    FIELD(EngineSound, crackle, FIELD_FLOAT, "Pops in the exhaust after lifting off", 0, 1),
    {0},
};
static const Schema ENGINE_SCHEMA = {"engine sound", sizeof(EngineSound), ENGINE_FIELDS};

static bool check_sound(const void *value, Error *err) {
    const Sound *sound = value;
    if (sound_is_engine(sound))
        return true;
    if (sound->layers.count == 0)
        return error_set(err, "layers is missing, expected a list of 1 to 16, or else an engine");
    return sound->length_s >= SHORTEST_S ||
           error_set(err, "length_s is %g, expected a number from %g to 10",
                     (double)sound->length_s, (double)SHORTEST_S);
}

static const Field SOUND_FIELDS[] = {
    FIELD(Sound, length_s, FIELD_FLOAT, "Of the layers; at least 0.05", 0, 10),
    FIELD(Sound, loop, FIELD_BOOL, "Its end is blended into its start, for running effects"),
    FIELD(Sound, layers, FIELD_LIST, "Added together, then brought to full scale", 0, 16,
          .item = ITEM_STRUCT(SoundLayer, LAYER_SCHEMA)),
    FIELD(Sound, engine, FIELD_OPTIONAL,
          "Made from rpm and throttle as it plays, in place of layers", .schema = &ENGINE_SCHEMA),
    FIELD(Sound, bus, FIELD_ENUM, "The volume setting that it follows; an engine has its own",
          .names = NAMES("effects", "engines", "interface", "music")),
    {0},
};
static const Schema SOUND_SCHEMA = {"sound", sizeof(Sound), SOUND_FIELDS,
                                    "Synthesised from layers of simple waves, or as an engine.",
                                    check_sound};

const AssetKind SOUND_KIND = {"sounds", &SOUND_SCHEMA};
