/* The look that widgets share, for those who make their own. */
#pragma once

#include "game/view/ui/widgets.h"

#define UI_LEAN 0.2f
#define UI_PADDING 22.0f /* from a plate's end to its text */
#define UI_HINTS_HEIGHT 52.0f
#define PANEL ((ScreenColor){0x22, 0x29, 0x4c, 242})
#define SLATE ((ScreenColor){0x30, 0x39, 0x66, 255})

/* Draws a widget's background, and returns the colour for what goes on it. */
ScreenColor ui_plate(Ui *ui, Box box, UiTouch touch, ScreenColor color);
/* -1 or 1 if left or right was pressed on it, and else 0. */
int ui_take_step(Ui *ui, UiTouch touch);
/* A triangle that points along `towards`, whose length is its size. */
void ui_arrow(Ui *ui, Vec2 middle, Vec2 towards, ScreenColor color);
/* A strip of red and cream blocks. */
void ui_kerb(Ui *ui, Box box, int blocks);
void ui_dim(Ui *ui, float opacity);
/* The window, less its margins and the hints. */
Box ui_frame(const Ui *ui);
TextStyle ui_scaled(const Ui *ui, TextStyle style);

static inline TextStyle text_in(TextStyle style, ScreenColor color, Align align) {
    return (TextStyle){style.face, style.size, color, align, style.prose};
}

/* For ui_end, over all else. */
void ui_draw_keyboard(Ui *ui);
void ui_draw_hints(Ui *ui);
void ui_draw_toasts(Ui *ui);
