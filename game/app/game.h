/* One sitting at the game: the loaded data, the attempt that is under way, and what becomes of it.
 * It has no window, so --headless runs the very same thing. */
#pragma once

#include "game/app/posting.h"
#include "game/app/program.h"
#include "game/sim/replay.h"

/* A set of assets and the race that the options mean in it. */
typedef struct {
    Assets *assets;
    RaceSetup setup;
    Course *course;
} Stage;

typedef struct {
    Options *options;
    Library *library;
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

bool game_open(Game *game, Options *options, Error *err);
void game_close(Game *game);

void game_restart(Game *game);
/* With NULL, the AI drives. */
void game_step(Game *game, const Input *input);
/* Once the player has finished, saves the replay and, with their consent, starts posting it. */
void game_conclude(Game *game);

/* Takes in saved files. If that gave a new stage, the race has moved onto it, and the old one is
 * left in `retired`, to be freed when nothing points into it. `judge` may refuse a set. */
bool game_reload(Game *game, const AssetJudge *judge, Stage *retired);
void stage_free(Stage *stage);

void game_save_checkpoint(Game *game);
bool game_restore_checkpoint(Game *game, Error *err);

/* Prints how the attempt ended, once its posting is over. */
void game_report(Game *game);
