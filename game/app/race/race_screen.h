/* A race, from its countdown to its results. Leaving it goes back to the screen under it. */
#pragma once

#include "game/app/race/ghost_lap.h"
#include "game/app/shell/screen.h"

/* A race that is part of a championship. */
typedef struct {
    RaceSetup setup;
    const char *caption; /* such as "Round 2 of 6" */
    /* Called as the player finishes, and again on leaving, when more rivals may have. */
    void (*score)(void *context, const Race *race);
    void *context;
} RaceRound;

typedef struct {
    RaceWish wish;         /* track, car, mode, laps, cars and level; a seed of -1 is the board's */
    const GhostLap *ghost; /* optional, and copied: an online record to race against */
    const RaceRound *round; /* optional, and copied; it stands in for the wish */
} RaceRequest;

/* Its argument is a RaceRequest, or NULL for the race on the command line. */
extern const ScreenType RACE_SCREEN;
