/* A race on a server's Match, and the makings of its players' mirrors, with no network between. */
#pragma once

#include "game/net/race/race_mirror.h"
#include "game/net/server/match.h"

typedef struct {
    const GameMode *mode;
    void *game;
    Match *match;
    Lineup lineup;
    Course *course;
    int seats[MAX_SEATS]; /* of each person */
} Hosted;

/* It has been started. Ends the program if the settings make no race. */
void hosted_open(Hosted *hosted, const Assets *assets, GameSettings settings, int people);
void hosted_close(Hosted *hosted);
