/* The working side of progress: counts bytes from any thread, reports on the thread that made it.
 * Every function that takes a Monitor also takes NULL, which reports nothing and never cancels. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "common/error.h"
#include "updater/base/progress.h"

typedef struct {
    ProgressCallback *callback;
    void *context;
    pthread_t owner;
    Progress progress;
    double reported_at_s;
    _Atomic uint64_t done_bytes;
    atomic_bool stopping; /* cancelled, or one of several threads has failed */
    bool cancelled;
} Monitor;

Monitor monitor_make(ProgressCallback *callback, void *context);

/* These fail with "cancelled" once the work should stop. */
bool monitor_begin(Monitor *monitor, ProgressStage stage, uint64_t total_bytes, Error *err);
bool monitor_add(Monitor *monitor, uint64_t bytes, Error *err);
bool monitor_end(Monitor *monitor, Error *err);
bool monitor_sleep(Monitor *monitor, double seconds, Error *err);

/* Takes an exclusive lock on an open file or folder, waiting for whoever holds it. */
bool monitor_lock(Monitor *monitor, int fd, Error *err);
