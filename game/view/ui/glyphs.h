/* Letters drawn at their exact size in pixels, and kept in one texture. */
#pragma once

#include <epoxy/gl.h>

#include "common/error.h"

typedef enum { FACE_DISPLAY, FACE_TEXT, FACE_COUNT } Typeface;

typedef struct {
    int x, y, width, height; /* in the texture */
    int left, top;           /* from the pen, on the baseline */
    int advance;
    int padding; /* that makes a digit as wide as a 0 */
} Glyph;

typedef struct Glyphs Glyphs;

/* The texture's pixel (0, 0) is solid, for shapes. */
bool glyphs_open(const char *font_folder, Glyphs **out, Error *err);
void glyphs_close(Glyphs **handle);
GLuint glyphs_texture(const Glyphs *glyphs);

/* Call between frames. Starts the texture again if it has filled up, as after much resizing. */
void glyphs_tidy(Glyphs *glyphs);
Glyph glyphs_find(Glyphs *glyphs, Typeface face, int size_px, uint32_t code_point);
