/* The GL programs, compiled from the shader assets. */
#pragma once

#include <epoxy/gl.h>

#include "game/engine/data/assets.h"

/* The model program is compiled once for each mix of these, so that plain things pay for nothing.
 */
enum { WITH_TEXTURE = 1, WITH_MORPHS = 2, WITH_LIGHTS = 4, MODEL_VARIANTS = 8 };

enum {
    PROGRAM_MODEL,
    PROGRAM_SKY = PROGRAM_MODEL + MODEL_VARIANTS,
    PROGRAM_QUADS,
    PROGRAM_CANVAS,
    PROGRAM_COUNT,
};

enum { FRAME_BLOCK_BINDING = 0 };

typedef struct {
    GLuint names[PROGRAM_COUNT];
    Buffer sources[PROGRAM_COUNT]; /* what each was compiled from */
} Programs;

/* Replaces the programs whose text has changed, but only if all of those compile. */
bool programs_load(Programs *programs, const Assets *assets, Error *err);
void programs_free(Programs *programs);
