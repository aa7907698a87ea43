/* The gamepads that are plugged in. The one that was touched last drives. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { MAX_PADS = 8 };

typedef struct {
    SDL_GameController *open[MAX_PADS];
    SDL_GameController *active; /* NULL with none */
    bool in_use; /* it was touched after the keyboard, so prompts name its controls */
    int losses;  /* how often a pad has been unplugged while in use */
} Pads;

/* Those that are already plugged in arrive as events, like the rest. Where SDL cannot look for
 * pads there are simply none. */
void pads_open(Pads *pads);
void pads_close(Pads *pads);

/* Give it every event, before anything else sees it. */
void pads_handle(Pads *pads, const SDL_Event *event);

/* The active pad's name, or NULL. */
const char *pads_name(const Pads *pads);
/* From -1 to 1. */
float pads_axis(const Pads *pads, SDL_GameControllerAxis axis);
float axis_share(Sint16 value);

/* Each from 0 to 1. It dies away unless it is asked for again. */
void pads_rumble(const Pads *pads, float heavy, float light);
