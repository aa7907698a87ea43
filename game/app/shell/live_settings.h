/* Keeps app->settings, the window, the view and config.json in step. */
#pragma once

#include <sys/stat.h>

#include "game/app/settings.h"
#include "game/app/shell/screen.h"

typedef struct {
    Settings applied;
    Settings saved;   /* with the command line's overrides, which so never reach the file */
    Settings on_disk; /* as last read */
    struct stat file;
    double changed_at_s, next_look_s;
    Error fault; /* of the file, for a dialog; empty once that has been closed */
} LiveSettings;

/* Before the window opens. */
bool live_settings_load(LiveSettings *live, App *app, Error *err);
/* Once there is a view. */
bool live_settings_start(LiveSettings *live, App *app, Error *err);
/* Once a frame. */
void live_settings_update(LiveSettings *live, App *app);
