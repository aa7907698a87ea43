/* A kind of screen. The app keeps a stack of them, and shows the top one. */
#pragma once

#include <SDL.h>

#include "common/error.h"

typedef struct App App;

/* What is behind a menu. */
typedef enum {
    SCENE_CARS,
    SCENE_FLYOVER,
    SCENE_NONE, /* the screen paints all of the window */
} MenuScene;

/* Only `show` is required. Keep the names of assets from frame to frame, not pointers, in a screen
 * that may lie under a race: --dev replaces them all. */
typedef struct {
    const char *name;
    size_t size; /* of its state, which starts as zeros */
    /* `argument` is borrowed for the call, and is NULL from --screen. */
    bool (*open)(App *app, void *state, const void *argument, Error *err);
    /* Returns whether it took the event, which the widgets then never see. */
    bool (*event)(App *app, void *state, const SDL_Event *event);
    /* Once a frame: acts, and draws on app->canvas or with app->ui. */
    void (*show)(App *app, void *state);
    /* The screen above it has closed. */
    void (*resume)(App *app, void *state);
    /* Also after `open` has failed. */
    void (*close)(App *app, void *state);

    /* The rest is for a screen that draws the world itself, in `show`, and so has called
     * app_need_track in `open`. Any other is shown over the menus' live scene. */

    /* The track is in app->venue and in the view. It comes before any `event` or `show`. */
    bool (*arrive)(App *app, void *state, Error *err);
    /* Draws its world, standing still, behind a screen that has been opened over it. */
    void (*draw_behind)(App *app, void *state);
    /* Runs ahead without drawing, for --screenshot. */
    void (*skip)(App *app, void *state, double seconds);

    MenuScene scene;
    /* Once a frame, even while it is covered or loading: for a connection that must be kept up. */
    void (*update)(App *app, void *state);
} ScreenType;

/* Those that --screen can open (screens.c). NULL if there is none of that name. */
const ScreenType *screen_named(const char *name);
/* Their names with commas between, for the caller to free. */
char *screen_names(void);
