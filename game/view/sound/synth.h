/* From a sound's recipe to its samples. */
#pragma once

#include "game/engine/defs/sound.h"

enum { SAMPLE_RATE = 44100 };

/* Mono, peaking at 1. The caller frees `items`. */
typedef struct {
    float *items;
    int count;
    bool loop;
} Samples;

Samples synthesize(const Sound *sound);
