/* Developer mode: watches the data for saved files, and keeps the messages that the screen shows
 * about them. */
#pragma once

#include "game/app/game.h"
#include "game/view/ui/overlay.h"
#include "game/view/view.h"

enum { MAX_PROBLEMS_SHOWN = 4 };

typedef struct {
    double next_look_s, notice_until_s, problems_until_s;
    Error notice;
    Error problems[MAX_PROBLEMS_SHOWN];
    const char *problem_list[MAX_PROBLEMS_SHOWN + 1];
} Workshop;

/* Takes in the files that were left out at the start. Only developers go on seeing them. */
void workshop_open(Workshop *workshop, const Game *game);

/* Call while the simulation is idle. Returns whether the game and the view have new data. */
bool workshop_poll(Workshop *workshop, Game *game, View *view);

void workshop_tell(Workshop *workshop, const char *notice);
void workshop_show(const Workshop *workshop, Canvas *canvas);
