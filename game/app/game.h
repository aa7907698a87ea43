/* One sitting at the game: the attempt that is under way, and what becomes of it.
 * It has no window, so --headless runs the very same thing. */
#pragma once

#include "game/app/posting.h"
#include "game/app/program.h"
#include "game/sim/replay.h"

/* A race, and the assets and the course that it borrows. */
typedef struct {
    const Assets *assets;
    RaceSetup setup;
    const Course *course;
} Stage;

typedef struct {
    const Options *options;
    Jobs *jobs;
    SystemTimes times;
    Stage stage;

    Race *race;
    Replay replay;
    int32_t *best_splits_ms;
    bool edited;      /* by a reload or a checkpoint, so that its replay would not reproduce it */
    Posting *posting; /* NULL until the player has finished */
    GROWING(Posting *) earlier_postings;
    Buffer checkpoint;
} Game;

void game_open(Game *game, const Options *options, Jobs *jobs, const Stage *stage);
void game_close(Game *game);

void game_restart(Game *game);
/* With NULL, the AI drives. */
void game_step(Game *game, const Input *input);
/* Once the player has finished, saves the replay and, with their consent, starts posting it. */
void game_conclude(Game *game);

/* Carries the race over to reloaded data. */
void game_move(Game *game, const Stage *stage);

void game_save_checkpoint(Game *game);
bool game_restore_checkpoint(Game *game, Error *err);

/* Prints how the attempt ended, once its posting is over. */
void game_report(Game *game);
