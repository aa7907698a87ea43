/* A row of cards to choose one from, which slides along if they do not all fit. */
#pragma once

#include "game/view/ui/widgets.h"

typedef struct {
    const char *label, *value; /* of the strip, and of the card that is chosen */
    int count, chosen;
    float narrowest; /* card */
    void (*draw)(void *context, int index, Box inside, ScreenColor ink);
    void *context;
} UiStrip;

/* Returns whether the chosen card was accepted, by a second click or as a button is. `first_shown`
 * is its to keep, from 0. */
bool ui_strip(Ui *ui, Box box, UiStrip *strip, int *first_shown);
