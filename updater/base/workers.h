/* Runs numbered tasks on several threads, while the calling thread reports progress. */
#pragma once

#include <stddef.h>

#include "updater/base/monitor.h"

enum { MAX_WORKERS = 32 };

/* `worker` is below MAX_WORKERS, and no two tasks that run at once share one. */
typedef bool WorkerTask(void *context, size_t index, int worker, Error *err);

typedef struct {
    WorkerTask *task;
    void *context;
    size_t task_count;
    int threads; /* 0 means one for each core, up to 8 */
    Monitor *monitor;
} WorkersDef;

/* The first failure stops the rest, and is the one reported. */
bool workers_run(const WorkersDef *def, Error *err);

/* The default number of threads, but no more than `limit`. */
int workers_for_cores(int limit);
