/* The game in its window: all that screens share, and the stack that they are on. */
#pragma once

#include "game/app/controls/pads.h"
#include "game/app/data.h"
#include "game/app/online/online.h"
#include "game/app/reloader.h"
#include "game/app/shell/screen.h"
#include "game/app/shell/venue.h"
#include "game/app/window.h"
#include "game/view/ui/widgets.h"
#include "game/view/view.h"

enum { MAX_SCREENS = 16 };

typedef struct {
    const ScreenType *type;
    void *state;
    UiFocus focus;
    bool needs_track, arrived, covered, leaving;
} Screen;

struct App {
    const Options *options;
    GameData *data; /* library, jobs and assets */
    /* Change them in place. The change applies by the next frame, and is saved soon after. */
    Settings settings;
    Window window;
    Pads pads;
    Canvas canvas;
    Ui ui;
    View *view;
    Venue venue; /* the track that the view has, and its course */
    Reloader reloader;
    Online online;
    bool wants_restart;
    Error failure; /* if it is set when the last screen closes, the game exits with it */

    int width, height; /* of this frame, in pixels */
    double seconds;    /* that this frame is to move things on by */

    Screen screens[MAX_SCREENS];
    int screen_count;
    struct Shell *shell; /* the frame loop's own */
};

/* Opens the window on the launcher, or on the race that the options ask for, until the player
 * leaves. `start_s` is when the program began. `restart` tells that they asked to come back in
 * the version that is now installed. */
bool app_run(const Options *options, GameData *data, double start_s, bool *restart, Error *err);

/* Opens a screen over the present one. If it cannot open, a toast says why. */
bool app_push(App *app, const ScreenType *type, const void *argument);
/* The top screen closes at the end of the frame. With the last one, the game ends. Follow it with
 * app_push to replace a screen. */
void app_pop(App *app);
void app_quit(App *app);

/* For `open`. The loading page stands in for the screen until the track is ready. */
void app_need_track(App *app, const Track *track);
void app_need_town(App *app, const TownPlan *plan);

/* For a menu: moves the live scene to this track, once it has loaded. */
void app_preview_track(App *app, const Track *track);

/* Draws what is on the canvas so far, so that the view can draw over it. */
void app_flush_canvas(App *app);

/* Saves changed settings now. If that fails, a toast says why. */
bool app_save_settings(App *app);
