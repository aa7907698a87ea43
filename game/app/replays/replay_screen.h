/* The replay viewer, and the list of saved replays that leads to it. */
#pragma once

#include "game/app/race/ghost_lap.h"
#include "game/app/shell/screen.h"

/* One of three: a file; a replay's bytes; or an online record's ghost, with its race. */
typedef struct {
    const char *path;
    const Buffer *bytes;
    const GhostLap *ghost;
    RaceSetup setup;
} ReplayRequest;

/* Its argument is a ReplayRequest. */
extern const ScreenType REPLAY_SCREEN;
extern const ScreenType REPLAY_LIST_SCREEN;
