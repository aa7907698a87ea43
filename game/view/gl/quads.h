/* Draws what is see-through and unlit: particles, soft shadows and the overlay's lines. */
#pragma once

#include "game/view/effects/particles.h"
#include "game/view/gl/resources.h"

typedef struct {
    GLuint array, corners, indices;
} QuadDrawer;

void quad_drawer_open(QuadDrawer *drawer);
void quad_drawer_close(QuadDrawer *drawer);

/* Both need PROGRAM_QUADS in use, and a texture bound. */
void quads_draw(const QuadDrawer *drawer, const Quad *quads, size_t count, Blend blend);
void lines_draw(const QuadDrawer *drawer, const QuadCorner *ends, size_t end_count);
