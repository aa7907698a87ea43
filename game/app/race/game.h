/* One sitting at the game: the attempt that is under way, and what becomes of it.
 * It has no window, so --headless runs the very same thing. */
#pragma once

#include "game/app/online/posting.h"
#include "game/app/program.h"
#include "game/sim/race/replay.h"

/* A race, and the assets and the course that it borrows. */
typedef struct {
    const Assets *assets;
    RaceSetup setup;
    const Course *course;
    bool one_off; /* never to be raced again, so it has no personal best */
} Stage;

typedef struct {
    const Options *options;
    Jobs *jobs;
    SystemTimes times;
    Stage stage;
    const Board *board; /* NULL in an unranked race */

    Race *race;
    Replay replay;
    Replay best;      /* as this attempt began; its time is 0 if there was none */
    bool edited;      /* by a reload or a checkpoint, so that its replay would not reproduce it */
    Posting *posting; /* NULL until the player has finished */
    Buffer encoded;   /* the finished attempt's replay, if it has one */
    bool counts;      /* the finished attempt could be a personal best */
    Error saving_problem;
    GROWING(Posting *) earlier_postings;
    Buffer checkpoint;
} Game;

void game_open(Game *game, const Options *options, Jobs *jobs, const Stage *stage);
void game_close(Game *game);

void game_restart(Game *game);
/* With NULL, the AI drives. */
void game_step(Game *game, const Input *input);
/* Once the player has finished, saves the replay and, with their consent, starts posting it.
 * Returns whether this call did so. */
bool game_conclude(Game *game);

/* Carries the race over to reloaded data. */
void game_move(Game *game, const Stage *stage);

void game_save_checkpoint(Game *game);
bool game_restore_checkpoint(Game *game, Error *err);

/* Prints how the attempt ended, once its posting is over. */
void game_report(Game *game);
