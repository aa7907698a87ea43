/* Draws what is see-through: particles, marks, soft shadows, halos and the overlay's lines. */
#pragma once

#include "game/view/effects/particles.h"
#include "game/view/gl/resources.h"

typedef struct {
    GLuint array, corners, indices;
    GLuint white, soft_patch, halo; /* textures */
    GLint mode_at, light_at;        /* uniforms */
} QuadDrawer;

void quad_drawer_open(QuadDrawer *drawer);
void quad_drawer_close(QuadDrawer *drawer);

typedef struct {
    GLuint texture;
    Blend blend;
    Vec3 light; /* multiplies the colours, as a screen shows them */
    float glow; /* how much of it the bloom takes up */
} QuadStyle;

/* Sets the one state that all quads are drawn in. */
void quads_begin(QuadDrawer *drawer, GLuint program);
void quads_draw(const QuadDrawer *drawer, const Quad *quads, size_t count, const QuadStyle *style);
void lines_draw(const QuadDrawer *drawer, const QuadCorner *ends, size_t end_count);
