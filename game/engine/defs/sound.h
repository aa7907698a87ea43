/* A sound as a recipe for the synthesiser. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

typedef enum { WAVE_SINE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE } Wave;

typedef struct {
    int32_t wave;
    Vec2 frequency_hz, lowpass_hz;
    float volume, start_s, attack_s, decay_s;
    float wobble_hz, wobble;
} SoundLayer;

typedef struct {
    Asset asset;
    float length_s;
    bool loop;
    LIST(SoundLayer) layers;
} Sound;

extern const AssetKind SOUND_KIND;
