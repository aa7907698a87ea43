/* What each kind of task does. */
#pragma once

#include "game/sim/city/scripts/run.h"

typedef struct {
    RunState state;
    const char *reason; /* of a failure */
} Outcome;

/* Once a tick until it is done or has failed. It begins when `cursor->ticks` is 0. */
Outcome task_act(Run *run, const Task *task, Cursor *cursor);
/* Calls off one that has begun. */
void task_stop(Run *run, const Task *task);
float task_timeout_s(const Task *task);
