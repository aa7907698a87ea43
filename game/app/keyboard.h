/* Turns the window's events into driving input and commands. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "game/sim/input.h"

typedef enum {
    COMMAND_QUIT = 1 << 1, /* only from a menu, so that a slip of the finger ends no race */
    COMMAND_PAUSE = 1 << 2,
    COMMAND_RESTART = 1 << 3,
    COMMAND_OVERLAY = 1 << 5,
    COMMAND_OUTLINE = 1 << 6,
    COMMAND_SAVE_CHECKPOINT = 1 << 7,
    COMMAND_RESTORE_CHECKPOINT = 1 << 8,
} Command;

typedef struct {
    unsigned tapped; /* controls that went down since the input was last taken */
} Keyboard;

/* Returns the commands that the event gives. */
unsigned keyboard_handle(Keyboard *keyboard, const SDL_Event *event);
/* A key that went down and up between two frames still counts once. */
Input keyboard_take_input(Keyboard *keyboard);
