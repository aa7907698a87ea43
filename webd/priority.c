#include "webd/priority.h"

#include <pthread.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 5 };

Cores cores_divide(int64_t wanted) {
    Cores cores = {0};
    sched_getaffinity(0, sizeof cores.all, &cores.all);
    int count = CPU_COUNT(&cores.all);
    if (count < 2)
        return (Cores){cores.all, cores.all, cores.all};
    int64_t for_events = count - MIN(wanted ? wanted : count / 2, count - 1);
    for (int core = 0; core < CPU_SETSIZE; core++) {
        cpu_set_t *side = CPU_COUNT(&cores.events) < for_events ? &cores.events : &cores.background;
        if (CPU_ISSET(core, &cores.all))
            CPU_SET(core, side);
    }
    return cores;
}

void thread_confine(const cpu_set_t *cores) {
    sched_setaffinity(0, sizeof *cores, cores);
}

void thread_enter_background(const char *name) {
    pthread_setname_np(pthread_self(), name);
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + NICENESS);
    /* A batch thread that wakes waits its turn instead of interrupting the one that runs. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}
