/* Turns the window's events into the widgets' input. */
#pragma once

#include <SDL.h>

#include "game/view/ui/ui.h"

typedef struct {
    int stick[2];  /* -1, 0 or 1, across and down */
    UiAction held; /* on a pad, which does not repeat by itself as keys do */
    double repeat_at_s;
} MenuInput;

void menu_input_handle(MenuInput *input, Ui *ui, const SDL_Event *event);
/* Once a frame. */
void menu_input_repeat(MenuInput *input, Ui *ui);
