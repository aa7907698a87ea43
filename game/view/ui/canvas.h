/* Flat shapes and text over the picture. The canvas is 720 units high in any landscape window,
 * and as wide as the window's shape makes it. */
#pragma once

#include "common/buffer.h"
#include "game/view/geometry/mesh.h"
#include "game/view/ui/glyphs.h"

#define CANVAS_HEIGHT 720.0f

/* The palette that the website shares. */
#define INK ((ScreenColor){0x14, 0x18, 0x2b, 255})
#define CREAM ((ScreenColor){0xff, 0xf4, 0xe0, 255})
#define RED ((ScreenColor){0xf0, 0x44, 0x3a, 255})
#define AMBER ((ScreenColor){0xff, 0xb4, 0x2e, 255})
#define TEAL ((ScreenColor){0x2e, 0xc4, 0xb6, 255})

static inline ScreenColor faded(ScreenColor color, float opacity) {
    color.a = (uint8_t)((float)color.a * clampf(opacity, 0, 1));
    return color;
}

typedef struct {
    Vec2 position, atlas_place;
    ScreenColor color;
} CanvasVertex;

typedef struct {
    float x, y, width, height;
} Box;

typedef struct {
    Glyphs *glyphs;
    GLuint array, buffer;
    GROWING(CanvasVertex) vertices;
    /* A frame has one picture at most: this run of the vertices. */
    struct {
        size_t first, count;
        GLuint texture, program;
    } picture;
    float width, height, pixels_per_unit;
    /* These act on all that is drawn after they are set. canvas_begin puts them back. */
    float opacity, shift_x;
    Range visible_y;
    Buffer *words; /* if set, it gets a line for each text that is drawn */
} Canvas;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
    Typeface face;
    float size;
    ScreenColor color;
    Align align;
    bool
        prose; /* otherwise digits are all as wide, so that columns line up and clocks keep still */
} TextStyle;

bool canvas_open(Canvas *canvas, const char *font_folder, Error *err);
void canvas_close(Canvas *canvas);
void canvas_begin(Canvas *canvas, int width_px, int height_px);
/* Undoes a narrowing of visible_y. */
void canvas_show_all(Canvas *canvas);
/* Draws what has been added, and forgets it. */
void canvas_draw(Canvas *canvas, GLuint program);

/* In pixels, with hard edges. A plain colour has the atlas place {0.5, 0.5}. */
void canvas_triangle(Canvas *canvas, CanvasVertex a, CanvasVertex b, CanvasVertex c);
/* A convex piece of a texture, with hard edges. `places` are in the texture, from 0 to 1. Set
 * `canvas->picture.program` first. */
void canvas_picture(Canvas *canvas, GLuint texture, const Vec2 *corners, const Vec2 *places,
                    int count);
/* Convex, clockwise, with up to 16 corners. Its edges are smoothed. */
void canvas_polygon(Canvas *canvas, const Vec2 *corners, int count, ScreenColor color);
/* `lean` pushes the top to the right by this share of the height. */
void canvas_box(Canvas *canvas, Box box, float lean, ScreenColor color);
/* An upright box, with a colour at each corner, clockwise from the top left. */
void canvas_gradient(Canvas *canvas, Box box, const ScreenColor colors[4]);
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, float width, ScreenColor color);
void canvas_dot(Canvas *canvas, Vec2 center, float radius, ScreenColor color);

/* `y` is the baseline. Returns the text's width. */
float canvas_text(Canvas *canvas, float x, float y, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
float canvas_text_width(Canvas *canvas, TextStyle style, const char *text);
/* How many bytes of the text fit in this width, in whole characters. */
size_t canvas_text_fitting(Canvas *canvas, TextStyle style, const char *text, float width);
/* Breaks the text at each \n and to fit the box's width, and returns the height that it takes. With
 * a clear colour it only measures. */
float canvas_paragraph(Canvas *canvas, Box box, TextStyle style, const char *text);
