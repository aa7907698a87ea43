/* The window, its GL context and the sound device. */
#pragma once

#include <SDL.h>

#include "game/app/settings.h"
#include "game/view/sound/mixer.h"

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    SDL_AudioDeviceID audio; /* 0 where there is none: the game then runs silently */
    Mixer *mixer;
} Window;

bool window_open(Window *window, const Settings *settings, Error *err);
void window_close(Window *window);
/* The settings' target, unless the display cannot show that many. */
float window_reachable_fps(const Window *window, const Settings *settings);
/* Fullscreen never changes the display's mode. For a lower resolution the world is drawn at this
 * share of the window's size instead. */
float window_world_scale(const Window *window, const Settings *settings);
void window_apply(const Window *window, const Settings *before, const Settings *settings);

/* Saves the frame that has been drawn and not yet shown. */
bool window_save_png(const Window *window, const char *path, Error *err);
