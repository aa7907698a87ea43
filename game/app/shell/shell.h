/* What the files of this folder share, and screens need not know. */
#pragma once

#include "game/app/shell/app.h"
#include "game/app/shell/backdrop.h"
#include "game/app/shell/live_settings.h"
#include "game/app/shell/menu_input.h"
#include "game/app/shell/transcript.h"

typedef struct Shell {
    LiveSettings settings;
    MenuInput input;
    Backdrop backdrop;
    Transcript transcript;
    bool stack_changed, named_last_stage;
    double page_age_s;
} Shell;

/* stack.c */
Screen *stack_top(App *app);
bool stack_open(App *app, const ScreenType *type, const void *argument, Error *err);
/* Closes the screens that are leaving. Never call it from inside a screen's hook. */
void stack_settle(App *app);

/* frame.c. Takes the events, and draws the next frame without showing it yet. */
bool frame_draw(App *app, double seconds, Error *err);
/* Gives the top screen its track, if that is built within `patience_s`. */
bool frame_prepare(App *app, double patience_s, Error *err);
