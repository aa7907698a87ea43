#include "updater/base/workers.h"

#include <sched.h>
#include <semaphore.h>

#include "common/clock.h"

#define POLL_S 0.025

enum { DEFAULT_MAX_THREADS = 8 };

typedef struct {
    const WorkersDef *def;
    atomic_size_t next_task;
    atomic_int next_worker;
    atomic_bool failed;
    Error error;
    sem_t finished;
} Crew;

int workers_for_cores(int limit) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < limit ? count : limit;
}

static void *work(void *argument) {
    Crew *crew = argument;
    const WorkersDef *def = crew->def;
    int worker = crew->next_worker++;
    size_t index;
    while (!crew->failed && (index = crew->next_task++) < def->task_count) {
        Error error;
        if (monitor_add(def->monitor, 0, &error) && def->task(def->context, index, worker, &error))
            continue;
        if (!atomic_exchange(&crew->failed, true))
            crew->error = error;
        if (def->monitor)
            def->monitor->stopping = true;
    }
    sem_post(&crew->finished);
    return NULL;
}

static void await_one_worker(Crew *crew) {
    struct timespec until;
    do {
        Error seen_by_the_workers;
        monitor_add(crew->def->monitor, 0, &seen_by_the_workers);
        until = clock_deadline(POLL_S);
    } while (sem_clockwait(&crew->finished, CLOCK_MONOTONIC, &until) < 0);
}

bool workers_run(const WorkersDef *def, Error *err) {
    Crew crew = {.def = def};
    sem_init(&crew.finished, 0, 0);
    size_t wanted = (size_t)(def->threads ?: workers_for_cores(DEFAULT_MAX_THREADS));
    pthread_t threads[MAX_WORKERS];
    size_t started = 0;
    while (started < wanted && started < def->task_count && started < MAX_WORKERS &&
           pthread_create(&threads[started], NULL, work, &crew) == 0)
        started++;
    if (started == 0)
        work(&crew);
    for (size_t i = 0; i < started; i++)
        await_one_worker(&crew);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    sem_destroy(&crew.finished);
    if (crew.failed)
        *err = crew.error;
    return !crew.failed;
}
