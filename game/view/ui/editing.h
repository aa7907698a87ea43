/* Editing a line of UTF-8 in place. It moves by whole letters, accents included. */
#pragma once

#include "game/view/ui/ui.h"

typedef struct {
    char *text;
    size_t capacity, caret;
    bool all_selected;
} Line;

typedef enum { LINE_UNCHANGED, LINE_CHANGED, LINE_FULL } LineOutcome;

/* Takes left, right and the actions that edit. What is typed or pasted is composed (NFC), and loses
 * its control characters. If it does not all fit, none of it goes in. */
LineOutcome line_edit(Line *line, UiAction action, const char *typed);

/* Where the letter that starts at `at` ends. */
size_t letter_end(const char *text, size_t at);
