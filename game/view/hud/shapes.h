/* The HUD's look: its plates, type, curves and medals. */
#pragma once

#include "game/sim/race/medals.h"
#include "game/view/ui/canvas.h"

#define HUD_LEAN 0.2f
#define HUD_PLATE faded(INK, 0.86f)
#define HUD_UNLIT ((ScreenColor){0x3a, 0x41, 0x63, 255})
#define HUD_DIM ((ScreenColor){0xb4, 0xb6, 0xcc, 255})

static inline TextStyle hud_figures(float size, ScreenColor color, Align align) {
    return (TextStyle){FACE_DISPLAY, size, color, align};
}

static inline TextStyle hud_words(float size, ScreenColor color, Align align) {
    return (TextStyle){FACE_TEXT, size, color, align};
}

/* Cut short, with an ellipsis, where it is wider than `room`. */
void hud_fitted_text(Canvas *canvas, Vec2 at, TextStyle style, float room, const char *text);

typedef struct {
    const char *text;
    float size;
    ScreenColor back, front;
} Banner;

/* Hangs from `top`, and is as wide as its text. */
Box hud_banner(Canvas *canvas, Vec2 top, Banner banner);

/* `at` is the cap's left, in the middle of its height. Returns its width. */
float hud_key_cap(Canvas *canvas, Vec2 at, const char *name);
float hud_key_cap_width(Canvas *canvas, const char *name);

/* A line of even width through the points, in far fewer triangles than a line for each pair. */
void hud_ribbon(Canvas *canvas, const Vec2 *points, int count, bool closed, float width,
                ScreenColor color);

/* Angles run clockwise from straight up. */
Vec2 hud_around(Vec2 center, float radius, float angle_deg);
void hud_arc(Canvas *canvas, Vec2 center, float radius, Range angles_deg, float width,
             ScreenColor color);
void hud_disc(Canvas *canvas, Vec2 center, float radius, ScreenColor color);

/* A triangle that points that way, as the player does on a map. */
void hud_pointer(Canvas *canvas, Vec2 at, float heading_deg, float size, ScreenColor color);

/* It bears one to three stripes, so that its colour is not the only sign. */
void hud_medal(Canvas *canvas, Vec2 center, float radius, Medal medal);
ScreenColor medal_color(Medal medal);
/* Such as "Gold". */
const char *medal_title(Medal medal);

typedef struct {
    char text[24];
} HudText;

/* With its sign, such as "+0.312". */
HudText difference_text(int difference_ms);
/* The sign and an arrow say ahead or behind, as well as the colour. */
void hud_difference(Canvas *canvas, Box box, int difference_ms);
/* The name of whoever is in the player's car. */
const char *player_title(bool autopilot);
/* "st" for 1, and so on. */
const char *ordinal_suffix(int number);
