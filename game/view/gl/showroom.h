/* One car in studio light, in a rectangle of the window. */
#pragma once

#include "game/view/gl/offscreen.h"
#include "game/view/gl/painter.h"
#include "game/view/scene/figure.h"

typedef struct {
    const Assets *assets; /* the figure's */
    const Figure *figure;
    int x, y, width, height; /* in pixels, from the window's top left */
    int window_height;
    float turn_rad; /* 0 shows its nose, and a quarter turn its left side */
    float tilt_rad; /* looks down on it by this much more than usual */
    float back_off; /* 0 fits it in at any turn; 1 is twice as far */
    int level;      /* of detail */
} Showroom;

/* Where a point of the figure is seen, in pixels from the window's top left. */
Vec2 showroom_place(const Showroom *showroom, Vec3 in_figure);

/* What is kept from one frame to the next. It has meshes of its own, since it needs no scene. */
typedef struct {
    const Assets *assets;
    ModelStore store;
    Resources resources;
    Offscreen offscreen;
} Studio;

void studio_draw(Studio *studio, Painter *painter, const Showroom *showroom, int samples);
void studio_free(Studio *studio);
