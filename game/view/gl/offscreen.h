/* A picture that is drawn away from the window, for antialiasing, bloom or a lower resolution. */
#pragma once

#include "game/view/gl/programs.h"

enum { BLOOM_LEVELS = 5 };

typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} Sheet;

typedef struct {
    int samples;
    GLuint framebuffer, color, depth; /* what is drawn into */
    Sheet picture;                    /* with one sample to a pixel */
    Sheet bloom[BLOOM_LEVELS];        /* each half the size of the last */
    GLuint empty_array;
} Offscreen;

/* All drawing goes into it from here on. The driver may allow fewer samples. */
void offscreen_begin(Offscreen *offscreen, int width, int height, int samples);

/* Stretches the picture over a part of the window, whose bottom left corner is at x and y. */
typedef struct {
    int x, y, width, height;
    bool bloom;
    bool see_through; /* its alpha is its opacity */
} Presentation;

void offscreen_present(Offscreen *offscreen, const Programs *programs, Presentation presentation);
void offscreen_free(Offscreen *offscreen);
