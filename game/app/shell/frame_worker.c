#include "game/app/shell/frame_worker.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

#include "common/memory.h"

struct FrameWorker {
    void (*work)(void *context);
    void *context;
    pthread_t thread;
    sem_t ordered, done;
    bool busy, stopping;
};

static void await(sem_t *signal) {
    while (sem_wait(signal) < 0 && errno == EINTR) {
    }
}

static void *run(void *context) {
    FrameWorker *worker = context;
    for (await(&worker->ordered); !worker->stopping; await(&worker->ordered)) {
        worker->work(worker->context);
        sem_post(&worker->done);
    }
    return NULL;
}

bool frame_worker_start(void (*work)(void *context), void *context, FrameWorker **out, Error *err) {
    AUTO_FREE FrameWorker *worker = memory_zeroed(1, sizeof *worker);
    *worker = (FrameWorker){work, context};
    sem_init(&worker->ordered, 0, 0);
    sem_init(&worker->done, 0, 0);
    if ((errno = pthread_create(&worker->thread, NULL, run, worker)))
        return error_set(err, "starting the simulation's thread: %m");
    *out = STEAL(worker);
    return true;
}

void frame_worker_stop(FrameWorker **handle) {
    AUTO_FREE FrameWorker *worker = STEAL(*handle);
    if (!worker)
        return;
    frame_worker_wait(worker);
    worker->stopping = true;
    sem_post(&worker->ordered);
    pthread_join(worker->thread, NULL);
}

void frame_worker_go(FrameWorker *worker) {
    worker->busy = true;
    sem_post(&worker->ordered);
}

void frame_worker_wait(FrameWorker *worker) {
    if (worker->busy)
        await(&worker->done);
    worker->busy = false;
}
