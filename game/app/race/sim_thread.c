#include "game/app/race/sim_thread.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

struct SimThread {
    Game *game;
    pthread_t thread;
    sem_t ordered, done;
    SimOrder order;
    bool busy, stopping;
    Snapshot snapshots[2];
    int filling;
};

static void await(sem_t *signal) {
    while (sem_wait(signal) < 0 && errno == EINTR) {
    }
}

static void *run(void *context) {
    SimThread *thread = context;
    for (await(&thread->ordered); !thread->stopping; await(&thread->ordered)) {
        const SimOrder *order = &thread->order;
        Snapshot *snapshot = &thread->snapshots[thread->filling];
        snapshot_begin(snapshot);
        for (int tick = 0; tick < order->ticks; tick++) {
            game_step(thread->game, order->autopilot ? NULL : &order->input);
            snapshot_note_tick(snapshot, thread->game->race);
        }
        snapshot_take(snapshot, thread->game->race, order->outline);
        sem_post(&thread->done);
    }
    return NULL;
}

bool sim_thread_start(Game *game, SimThread **out, Error *err) {
    AUTO_FREE SimThread *thread = memory_zeroed(1, sizeof *thread);
    thread->game = game;
    sem_init(&thread->ordered, 0, 0);
    sem_init(&thread->done, 0, 0);
    if ((errno = pthread_create(&thread->thread, NULL, run, thread)))
        return error_set(err, "starting the simulation's thread: %m");
    *out = STEAL(thread);
    return true;
}

void sim_thread_stop(SimThread **handle) {
    AUTO_FREE SimThread *thread = STEAL(*handle);
    if (!thread)
        return;
    sim_thread_collect(thread);
    thread->stopping = true;
    sem_post(&thread->ordered);
    pthread_join(thread->thread, NULL);
    snapshot_free(&thread->snapshots[0]);
    snapshot_free(&thread->snapshots[1]);
}

void sim_thread_order(SimThread *thread, const SimOrder *order) {
    thread->order = *order;
    thread->filling = !thread->filling;
    thread->busy = true;
    sem_post(&thread->ordered);
}

const Snapshot *sim_thread_collect(SimThread *thread) {
    if (thread->busy)
        await(&thread->done);
    thread->busy = false;
    return &thread->snapshots[thread->filling];
}
