#include "game/view/ui/glyphs.h"

#include <SDL_ttf.h>

#include "common/memory.h"
#include "common/text.h"

enum { ATLAS_SIDE = 2048, SLOTS = 8192, FIRST_SHELF_X = 2 };
/* Stands for a letter that the font lacks. */
enum { EMPTY_SQUARE = 0x25a1 };

static const char *const FONT_FILES[FACE_COUNT] = {"InterDisplay-BlackItalic.otf",
                                                   "Inter-SemiBold.otf"};

typedef struct {
    uint64_t key; /* 0 while free */
    Glyph glyph;
} Slot;

struct Glyphs {
    TTF_Font *fonts[FACE_COUNT];
    GLuint texture;
    Slot slots[SLOTS];
    int used;
    int shelf_x, shelf_y, shelf_height;
    bool full;
};

static void put_pixels(const Glyphs *glyphs, const Glyph *glyph, const uint8_t *pixels,
                       int row_bytes) {
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_bytes);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->x, glyph->y, glyph->width, glyph->height, GL_RED,
                    GL_UNSIGNED_BYTE, pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

bool glyphs_open(const char *font_folder, Glyphs **out, Error *err) {
    if (TTF_Init() < 0)
        return error_set(err, "starting SDL_ttf: %s", TTF_GetError());
    AUTO(glyphs_close) Glyphs *glyphs = memory_zeroed(1, sizeof *glyphs);
    for (int face = 0; face < FACE_COUNT; face++) {
        AUTO_FREE char *path = text_format("%s/%s", font_folder, FONT_FILES[face]);
        if (!(glyphs->fonts[face] = TTF_OpenFont(path, 16)))
            return error_set(err, "loading the font %s: %s", path, TTF_GetError());
        TTF_SetFontHinting(glyphs->fonts[face], TTF_HINTING_LIGHT);
    }
    glGenTextures(1, &glyphs->texture);
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    put_pixels(glyphs, &(Glyph){.width = 1, .height = 1}, (const uint8_t[]){255}, 1);
    glyphs->shelf_x = FIRST_SHELF_X;
    *out = STEAL(glyphs);
    return true;
}

void glyphs_close(Glyphs **handle) {
    AUTO_FREE Glyphs *glyphs = STEAL(*handle);
    if (!glyphs)
        return;
    for (int face = 0; face < FACE_COUNT; face++)
        TTF_CloseFont(glyphs->fonts[face]);
    glDeleteTextures(1, &glyphs->texture);
    TTF_Quit();
}

GLuint glyphs_texture(const Glyphs *glyphs) {
    return glyphs->texture;
}

void glyphs_tidy(Glyphs *glyphs) {
    if (!glyphs->full)
        return;
    memset(glyphs->slots, 0, sizeof glyphs->slots);
    glyphs->used = glyphs->shelf_y = glyphs->shelf_height = 0;
    glyphs->shelf_x = FIRST_SHELF_X;
    glyphs->full = false;
}

static bool find_room(Glyphs *glyphs, Glyph *glyph) {
    if (glyphs->shelf_x + glyph->width > ATLAS_SIDE) {
        glyphs->shelf_y += glyphs->shelf_height;
        glyphs->shelf_x = glyphs->shelf_height = 0;
    }
    glyph->x = glyphs->shelf_x;
    glyph->y = glyphs->shelf_y;
    glyphs->shelf_x += glyph->width;
    glyphs->shelf_height = SDL_max(glyphs->shelf_height, glyph->height);
    glyphs->full |= glyph->y + glyph->height > ATLAS_SIDE || glyph->width > ATLAS_SIDE;
    return !glyphs->full;
}

static bool row_is_blank(const uint8_t *row, int width) {
    return width == 0 || (row[0] == 0 && memcmp(row, row + 1, (size_t)width - 1) == 0);
}

/* SDL_ttf gives a whole line's height, which at 4K would soon fill the texture. */
static const uint8_t *trim(const SDL_Surface *picture, Glyph *glyph) {
    const uint8_t *rows = picture->pixels;
    glyph->width = picture->w;
    glyph->height = picture->h;
    for (; glyph->height > 0 && row_is_blank(rows, picture->w); rows += picture->pitch) {
        glyph->top++;
        glyph->height--;
    }
    while (glyph->height > 0 &&
           row_is_blank(rows + (glyph->height - 1) * picture->pitch, picture->w))
        glyph->height--;
    return rows;
}

static Glyph draw(Glyphs *glyphs, TTF_Font *font, uint32_t code_point) {
    if (!TTF_GlyphIsProvided32(font, code_point))
        code_point = code_point == '\t' ? ' ' : EMPTY_SQUARE;
    int lowest_x = 0, highest_y = 0, advance = 0;
    TTF_GlyphMetrics32(font, code_point, &lowest_x, NULL, NULL, &highest_y, &advance);
    Glyph glyph = {.left = SDL_min(lowest_x, 0),
                   .top = -SDL_max(TTF_FontAscent(font), highest_y),
                   .advance = advance};
    if (code_point >= '0' && code_point <= '9') {
        TTF_GlyphMetrics32(font, '0', NULL, NULL, NULL, NULL, &glyph.padding);
        glyph.padding -= advance;
    }
    /* White on black in this mode gives one byte of coverage for each pixel. */
    SDL_Surface *picture = TTF_RenderGlyph32_Shaded(
        font, code_point, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    const uint8_t *pixels = picture ? trim(picture, &glyph) : NULL;
    if (pixels && find_room(glyphs, &glyph))
        put_pixels(glyphs, &glyph, pixels, picture->pitch);
    else
        glyph.width = 0;
    SDL_FreeSurface(picture);
    return glyph;
}

Glyph glyphs_find(Glyphs *glyphs, Typeface face, int size_px, uint32_t code_point) {
    uint64_t key = (uint64_t)size_px << 40 | (uint64_t)face << 32 | code_point;
    size_t index = (key * 0x9e3779b97f4a7c15 >> 40) % SLOTS;
    while (glyphs->slots[index].key && glyphs->slots[index].key != key)
        index = (index + 1) % SLOTS;
    Slot *slot = &glyphs->slots[index];
    if (slot->key)
        return slot->glyph;
    glyphs->full |= glyphs->used > SLOTS * 3 / 4;
    if (glyphs->full)
        return (Glyph){0};
    TTF_SetFontSize(glyphs->fonts[face], size_px);
    *slot = (Slot){key, draw(glyphs, glyphs->fonts[face], code_point)};
    glyphs->used++;
    return slot->glyph;
}
