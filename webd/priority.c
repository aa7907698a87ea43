#include "webd/priority.h"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 5 };

void thread_enter_background(const char *name) {
    pthread_setname_np(pthread_self(), name);
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + NICENESS);
    /* A batch thread that wakes waits its turn instead of interrupting the one that runs. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}
