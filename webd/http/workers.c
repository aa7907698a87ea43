#include "webd/http/workers.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "common/memory.h"
#include "webd/priority.h"

struct Workers {
    const char *name;
    /* Not a condition variable: glibc's signal can wait until the threads that it woke earlier have
     * run, which would hold an event thread for as long as a verifier has their core. */
    sem_t wakeups;
    pthread_mutex_t lock;
    Work *first, **last;
    int room, thread_count;
    bool finishing;
    pthread_t threads[];
};

/* There is one wakeup for each piece of work, and at the end one for each thread. */
static Work *next_work(Workers *workers) {
    while (sem_wait(&workers->wakeups) < 0)
        continue;
    pthread_mutex_lock(&workers->lock);
    Work *work = workers->first;
    if (work) {
        workers->room++;
        workers->first = work->next;
        if (!workers->first)
            workers->last = &workers->first;
    }
    pthread_mutex_unlock(&workers->lock);
    return work;
}

static void *do_work(void *argument) {
    Workers *workers = argument;
    thread_enter_background(workers->name);
    for (Work *work; (work = next_work(workers));)
        work->run(work->context);
    return NULL;
}

Workers *workers_start(const char *name, int threads, int max_waiting) {
    Workers *workers = memory_zeroed(1, sizeof *workers + threads * sizeof(pthread_t));
    workers->name = name;
    workers->last = &workers->first;
    workers->room = max_waiting;
    workers->thread_count = threads;
    pthread_mutex_init(&workers->lock, NULL);
    sem_init(&workers->wakeups, 0, 0);
    for (int i = 0; i < threads; i++)
        pthread_create(&workers->threads[i], NULL, do_work, workers);
    return workers;
}

bool workers_submit(Workers *workers, Work *work) {
    pthread_mutex_lock(&workers->lock);
    bool accepted = !workers->finishing && workers->room > 0;
    if (accepted) {
        work->accepted(work->context);
        workers->room--;
        work->next = NULL;
        *workers->last = work;
        workers->last = &work->next;
    }
    pthread_mutex_unlock(&workers->lock);
    if (accepted)
        sem_post(&workers->wakeups);
    return accepted;
}

void workers_finish(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->finishing = true;
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++)
        sem_post(&workers->wakeups);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
}

void workers_free(Workers **workers) {
    free(STEAL(*workers));
}
