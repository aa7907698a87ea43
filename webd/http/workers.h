/* Threads for work that blocks. They yield the processor to the event threads. */
#pragma once

#include <stdbool.h>

typedef struct Workers Workers;

/* Lives in its owner's memory until `run` is called. */
typedef struct Work {
    void (*accepted)(void *context); /* on the submitting thread, before `run` can start */
    void (*run)(void *context);
    void *context;
    struct Work *next;
} Work;

Workers *workers_start(const char *name, int threads, int max_waiting);
/* False if too much is waiting already, or the workers have finished. */
bool workers_submit(Workers *workers, Work *work);
/* Does what is waiting, then ends the threads. */
void workers_finish(Workers *workers);
void workers_free(Workers **workers);
