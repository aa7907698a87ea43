/* The ways into a race from a menu. Each puts its screens on the shell's stack, and leaving them
 * comes back to that menu. */
#pragma once

#include "game/app/race/ghost_lap.h"

typedef struct Shell Shell;

typedef struct {
    RaceWish wish;         /* track, car, mode, laps, cars and level; a seed of -1 is the board's */
    const GhostLap *ghost; /* optional, and copied: an online record to race against */
} RaceRequest;

/* Loads the circuit, and starts the countdown. */
void race_screen_start(Shell *shell, const RaceRequest *request);

/* Opens the championship that is under way, or else offers a new one in the wish's car and level.
 */
void championship_screen_open(Shell *shell, const RaceWish *wish);

/* The saved replays, to choose one from. */
void replay_list_open(Shell *shell);
/* Fails, naming the file, if it cannot be read or its circuit is gone. */
bool replay_screen_open(Shell *shell, const char *path, Error *err);
