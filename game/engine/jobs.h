/* A pool of threads for work that splits into independent tasks. */
#pragma once

enum { JOBS_MAX_THREADS = 64 };

typedef struct Jobs Jobs;
typedef void JobTask(void *context, int task);

/* `threads` counts the caller, so 1 starts none. 0 means one for each core. */
Jobs *jobs_start(int threads);
void jobs_stop(Jobs **handle);
int jobs_thread_count(const Jobs *jobs);

/* Runs tasks 0 to count - 1, in any order and on any thread, the caller's included, and returns
 * when all are done. Several threads may call it at once. With a NULL pool it is a plain loop. */
void jobs_run(Jobs *jobs, JobTask *task, void *context, int count);
