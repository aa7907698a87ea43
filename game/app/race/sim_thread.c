#include "game/app/race/sim_thread.h"

#include "game/app/shell/frame_worker.h"

struct SimThread {
    Game *game;
    FrameWorker *worker;
    SimOrder order;
    Snapshot snapshots[2];
    int filling;
};

static void carry_out_order(void *context) {
    SimThread *thread = context;
    const SimOrder *order = &thread->order;
    Snapshot *snapshot = &thread->snapshots[thread->filling];
    snapshot_begin(snapshot);
    for (int tick = 0; tick < order->ticks; tick++) {
        game_step(thread->game, order->autopilot ? NULL : &order->input);
        snapshot_note_tick(snapshot, thread->game->race);
    }
    snapshot_take(snapshot, thread->game->race, order->outline);
}

bool sim_thread_start(Game *game, SimThread **out, Error *err) {
    AUTO_FREE SimThread *thread = memory_zeroed(1, sizeof *thread);
    thread->game = game;
    if (!frame_worker_start(carry_out_order, thread, &thread->worker, err))
        return false;
    *out = STEAL(thread);
    return true;
}

void sim_thread_stop(SimThread **handle) {
    AUTO_FREE SimThread *thread = STEAL(*handle);
    if (!thread)
        return;
    frame_worker_stop(&thread->worker);
    snapshot_free(&thread->snapshots[0]);
    snapshot_free(&thread->snapshots[1]);
}

void sim_thread_order(SimThread *thread, const SimOrder *order) {
    thread->order = *order;
    thread->filling = !thread->filling;
    frame_worker_go(thread->worker);
}

const Snapshot *sim_thread_collect(SimThread *thread) {
    frame_worker_wait(thread->worker);
    return &thread->snapshots[thread->filling];
}
