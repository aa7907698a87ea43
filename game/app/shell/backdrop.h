/* The live scene behind the menus: AI cars racing on the venue's track. */
#pragma once

#include "game/app/shell/screen.h"
#include "game/view/view.h"

/* {0} starts a race when it is first drawn. */
typedef struct {
    RaceSetup setup;
    Race *race;
    Snapshot snapshot;
    Camera camera;
    double owed_ticks, age_s;
    int shot;
    Vec3 heading, up; /* of the car that is watched, smoothed */
} Backdrop;

/* Call it before the course goes, and before anything else uses the view. */
void backdrop_stop(Backdrop *backdrop);
/* Starts afresh if the player has since chosen another car or kart. */
void backdrop_follow_choice(Backdrop *backdrop, const App *app);
/* Until there is a course, it paints a plain background. */
void backdrop_draw(Backdrop *backdrop, App *app, MenuScene scene);
