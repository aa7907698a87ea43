/* The GL programs, compiled from the shader assets. A software renderer spends tens of milliseconds
 * on each program, and again on each state that it is drawn in, so there are few of both. */
#pragma once

#include <epoxy/gl.h>

#include "game/engine/data/assets.h"

typedef enum {
    PROGRAM_VERTEX_LIT,
    PROGRAM_VERTEX_LIT_TEXTURED,
    PROGRAM_PIXEL_LIT,
    PROGRAM_PIXEL_LIT_TEXTURED,
    PROGRAM_SHADOW,
    PROGRAM_QUADS,
    PROGRAM_BLUR,
    PROGRAM_FINISH,
    PROGRAM_CANVAS,
    PROGRAM_CANVAS_PICTURE,
    PROGRAM_COUNT,
} Program;

#define PROGRAM_BIT(program) (1U << (program))

enum { FRAME_BLOCK_BINDING = 0 };

/* Where the samplers `picture`, `shadow_map` and `glow` look. */
enum { UNIT_PICTURE, UNIT_SHADOW_MAP, UNIT_GLOW };

typedef struct {
    GLuint names[PROGRAM_COUNT];
    Buffer sources[PROGRAM_COUNT]; /* what each was compiled from */
} Programs;

/* Replaces the `wanted` programs whose text has changed, but only if all of those compile. */
bool programs_load(Programs *programs, const Assets *assets, unsigned wanted, Error *err);
void programs_free(Programs *programs);
