#include "game/engine/jobs.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "common/memory.h"

/* About 50 microseconds. A tick's batches follow each other faster than a sleeper wakes. */
enum { SPINS_BEFORE_SLEEP = 2000 };

typedef struct Batch {
    JobTask *task;
    void *context;
    int count;
    atomic_int next_task;
    atomic_int helpers; /* workers that may still touch the batch, which is on the caller's stack */
    struct Batch *next;
} Batch;

struct Jobs {
    pthread_mutex_t lock;
    pthread_cond_t work_arrived;
    Batch *open; /* batches that may have unclaimed tasks */
    atomic_uint arrivals;
    bool stopping;
    int worker_count;
    pthread_t workers[JOBS_MAX_THREADS];
};

static void relax(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static void drain(Batch *batch) {
    for (int task; (task = atomic_fetch_add(&batch->next_task, 1)) < batch->count;)
        batch->task(batch->context, task);
}

static Batch *find_work(const Jobs *jobs) {
    Batch *batch = jobs->open;
    while (batch && atomic_load(&batch->next_task) >= batch->count)
        batch = batch->next;
    return batch;
}

/* Called, and returns, with the lock held. */
static void await_arrival(Jobs *jobs) {
    unsigned seen = atomic_load(&jobs->arrivals);
    pthread_mutex_unlock(&jobs->lock);
    for (int spin = 0; spin < SPINS_BEFORE_SLEEP && atomic_load(&jobs->arrivals) == seen; spin++)
        relax();
    pthread_mutex_lock(&jobs->lock);
    while (atomic_load(&jobs->arrivals) == seen)
        pthread_cond_wait(&jobs->work_arrived, &jobs->lock);
}

static void *work(void *pool) {
    Jobs *jobs = pool;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->stopping) {
        Batch *batch = find_work(jobs);
        if (!batch) {
            await_arrival(jobs);
            continue;
        }
        atomic_fetch_add(&batch->helpers, 1);
        pthread_mutex_unlock(&jobs->lock);
        drain(batch);
        atomic_fetch_sub(&batch->helpers, 1);
        pthread_mutex_lock(&jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

static int count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Jobs *jobs_start(int threads) {
    if (threads == 0)
        threads = count_cores();
    Jobs *jobs = memory_zeroed(1, sizeof *jobs);
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->work_arrived, NULL);
    /* Results never depend on the count, so a thread that cannot start is simply done without. */
    while (jobs->worker_count < threads - 1 && jobs->worker_count < JOBS_MAX_THREADS - 1 &&
           pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs) == 0)
        jobs->worker_count++;
    return jobs;
}

static void announce_and_unlock(Jobs *jobs) {
    atomic_fetch_add(&jobs->arrivals, 1);
    pthread_mutex_unlock(&jobs->lock);
    pthread_cond_broadcast(&jobs->work_arrived);
}

void jobs_stop(Jobs **handle) {
    AUTO_FREE Jobs *jobs = STEAL(*handle);
    if (!jobs)
        return;
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    announce_and_unlock(jobs);
    for (int i = 0; i < jobs->worker_count; i++)
        pthread_join(jobs->workers[i], NULL);
    pthread_cond_destroy(&jobs->work_arrived);
    pthread_mutex_destroy(&jobs->lock);
}

int jobs_thread_count(const Jobs *jobs) {
    return jobs ? jobs->worker_count + 1 : 1;
}

static void withdraw(Jobs *jobs, const Batch *batch) {
    pthread_mutex_lock(&jobs->lock);
    Batch **link = &jobs->open;
    while (*link != batch)
        link = &(*link)->next;
    *link = batch->next;
    pthread_mutex_unlock(&jobs->lock);
}

void jobs_run(Jobs *jobs, JobTask *task, void *context, int count) {
    if (jobs_thread_count(jobs) == 1 || count < 2) {
        for (int i = 0; i < count; i++)
            task(context, i);
        return;
    }
    Batch batch = {task, context, count};
    pthread_mutex_lock(&jobs->lock);
    batch.next = jobs->open;
    jobs->open = &batch;
    announce_and_unlock(jobs);
    drain(&batch);
    withdraw(jobs, &batch);
    for (int spin = 0; atomic_load(&batch.helpers) > 0; spin++) {
        if (spin < SPINS_BEFORE_SLEEP)
            relax();
        else
            sched_yield();
    }
}
