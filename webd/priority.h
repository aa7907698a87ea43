/* Keeping background work out of the event threads' way.
 *
 * A low priority is not enough: a thread that has a core keeps it until the scheduler's next tick,
 * which is many requests long. So the daemon's cores are divided between the two. */
#pragma once

#include <sched.h>
#include <stdint.h>

typedef struct {
    cpu_set_t all, events, background; /* the same, if there is only one core */
} Cores;

/* Of the process's cores, the background gets `wanted` (0 means half), but never all. */
Cores cores_divide(int64_t wanted);

/* Confines the calling thread, and the threads and processes that it starts from now on. */
void thread_confine(const cpu_set_t *cores);

/* Names the calling thread and lowers its priority, which its child processes inherit. */
void thread_enter_background(const char *name);
