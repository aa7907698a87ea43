/* Developer mode: watches the data for saved files, and keeps the messages that the screen shows
 * about them. */
#pragma once

#include "game/app/shell/screen.h"
#include "game/engine/data/library.h"
#include "game/view/ui/overlay.h"

enum { MAX_PROBLEMS_SHOWN = 4 };

typedef struct {
    double next_look_s, notice_until_s, problems_until_s;
    Error notice;
    Error problems[MAX_PROBLEMS_SHOWN];
    const char *problem_list[MAX_PROBLEMS_SHOWN + 1];
} Reloader;

/* Takes in the files that were left out at the start. Only developers go on seeing them. */
void reloader_open(App *app);

/* What is using the assets and the course. */
typedef struct {
    bool (*accepts)(void *context, const Assets *assets, Error *err);
    /* The app has the last set that was accepted, and a new venue. The old ones go after this. */
    void (*move)(void *context);
    void *context;
} Tenant;

/* For a screen that draws the world, while its simulation is idle. Returns whether it has moved. */
bool reloader_poll(App *app, const Tenant *tenant);

void reloader_tell(Reloader *reloader, const char *notice);
void reloader_show(const Reloader *reloader, Canvas *canvas);
