/* Runs the race on a thread of its own, into two snapshots in turn. While one is being filled for
 * the next frame, the other is drawn. Between sim_thread_collect and sim_thread_order the thread is
 * idle, and only then may the game be touched. */
#pragma once

#include "game/app/race/game.h"
#include "game/sim/snapshot.h"

typedef struct SimThread SimThread;

typedef struct {
    int ticks;
    Input input;
    bool autopilot, outline;
} SimOrder;

bool sim_thread_start(Game *game, SimThread **out, Error *err);
void sim_thread_stop(SimThread **handle);

void sim_thread_order(SimThread *thread, const SimOrder *order);
/* Waits for the last order. Its snapshot stays as it is while the next order runs. */
const Snapshot *sim_thread_collect(SimThread *thread);
