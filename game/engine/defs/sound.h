/* A sound as a recipe for the synthesiser. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

typedef enum { WAVE_SINE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE } Wave;
#define WAVE_NAMES NAMES("sine", "saw", "square", "noise")

/* Each has a volume setting of its own. */
typedef enum { BUS_EFFECTS, BUS_ENGINES, BUS_INTERFACE, BUS_MUSIC, BUS_COUNT } Bus;

typedef struct {
    int32_t wave;
    Vec2 frequency_hz, lowpass_hz;
    float volume, start_s, attack_s, decay_s;
    float wobble_hz, wobble;
} SoundLayer;

/* The speed of an engine whose sound is played at pitch 1. */
#define ENGINE_SOUND_RPM 3000.0f

typedef struct {
    int32_t cylinders;
    Vec2 pipes_hz;
    float bright_hz, burble, rasp, whine, crackle;
} EngineSound;

typedef struct {
    Asset asset;
    float length_s;
    bool loop;
    LIST(SoundLayer) layers;
    EngineSound *engine;
    int32_t bus;
} Sound;

extern const AssetKind SOUND_KIND;

/* Layers win, so that a file that extends an engine's can give its own. */
static inline bool sound_is_engine(const Sound *sound) {
    return sound->engine && sound->layers.count == 0;
}
