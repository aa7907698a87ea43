/* The ways into a race from a menu. Each puts its screens on the shell's stack, and leaving them
 * comes back to that menu. */
#pragma once

#include "game/app/race/ghost_lap.h"
#include "game/app/shell/screen.h"

typedef struct {
    RaceWish wish;         /* track, car, mode, laps, cars and level; a seed of -1 is the board's */
    const GhostLap *ghost; /* optional, and copied: an online record to race against */
} RaceRequest;

/* Its argument is a RaceRequest, or NULL for the race on the command line. */
extern const ScreenType RACE_SCREEN;

/* Opens the championship that is under way, or else offers a new one in the wish's car and level.
 */
void championship_screen_open(App *app, const RaceWish *wish);

/* The saved replays, to choose one from. */
void replay_list_open(App *app);
/* Fails, naming the file, if it cannot be read or its circuit is gone. */
bool replay_screen_open(App *app, const char *path, Error *err);
