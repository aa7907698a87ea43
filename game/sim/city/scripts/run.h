/* A script as it plays. However it ends, run_end lets go of all that it held. */
#pragma once

#include "game/sim/city/scripts/cast.h"

enum { MAX_KEPT_CLIPS = 8 };

typedef enum { RUN_PLAYING, RUN_DONE, RUN_FAILED } RunState;

/* A place in a list of tasks. */
typedef struct {
    const Tasks *tasks;
    int index;
    int ticks; /* since the task began; 0 before that */
    int line;  /* the number of the line that a `say` has begun, or 0 */
} Cursor;

typedef struct {
    Entity person;
    const char *clip;
} KeptClip;

typedef struct {
    Cast cast;
    bool overheard; /* it is not about the player, who hears only what is said nearby */
    const Chain *chain;
    Cursor main, aside;
    const Interruption *interruption; /* whose tasks `aside` is in, or NULL */
    int rested_at[MAX_INTERRUPTIONS]; /* the tick from which each may break in */
    bool skipped;
    /* What must be undone at the end. */
    bool restrains, directs_player;
    KeptClip clips[MAX_KEPT_CLIPS];
    /* Of a failure: for the player if the script gave it, and otherwise which task and why. */
    char reason[EVENT_TEXT_BYTES];
    bool gave_reason;
} Run;

/* Set `cast` first. Starts the chain at that task, breaking off any other. */
void run_start(Run *run, const Chain *chain, int task);
/* Once a tick. A chain that is done can still be interrupted; one that has failed must be ended. */
RunState run_step(Run *run);
bool run_can_skip(const Run *run);
/* Breaks off what is left, and goes on with the chain's `on_skip`. */
void run_skip(Run *run);
void run_end(Run *run);
