#include "game/app/online/task.h"

#include <pthread.h>
#include <stdlib.h>

#include "common/clock.h"

#define NAP_S 0.02

struct Task {
    const TaskType *type;
    void *state;
    pthread_t thread;
    bool has_thread;
    atomic_bool done, cancelled;
};

static void *work(void *context) {
    Task *task = context;
    task->type->run(task->state, &task->cancelled);
    task->done = true;
    return NULL;
}

Task *task_start(const TaskType *type, const void *state) {
    Task *task = memory_zeroed(1, sizeof *task);
    task->type = type;
    task->state = memory_copy(state, type->size);
    task->has_thread = pthread_create(&task->thread, NULL, work, task) == 0;
    /* With no thread to be had, the work reports itself as cancelled. */
    if (!task->has_thread) {
        task->cancelled = true;
        work(task);
    }
    return task;
}

void *task_result(Task *task) {
    return task && task->done ? task->state : NULL;
}

void task_cancel(Task *task) {
    if (task)
        task->cancelled = true;
}

void task_free(Task **handle) {
    AUTO_FREE Task *task = STEAL(*handle);
    if (!task)
        return;
    task_cancel(task);
    if (task->has_thread)
        pthread_join(task->thread, NULL);
    if (task->type->release)
        task->type->release(task->state);
    free(task->state);
}

void task_discard(TaskBin *bin, Task **handle) {
    task_cancel(*handle);
    if (*handle)
        *GROWING_PUSH(*bin) = STEAL(*handle);
    size_t kept = 0;
    for (size_t i = 0; i < bin->count; i++) {
        if (task_result(bin->items[i]))
            task_free(&bin->items[i]);
        else
            bin->items[kept++] = bin->items[i];
    }
    bin->count = kept;
}

void task_bin_free(TaskBin *bin) {
    for (size_t i = 0; i < bin->count; i++)
        task_free(&bin->items[i]);
    free(bin->items);
    *bin = (TaskBin){0};
}

bool task_pause(const atomic_bool *cancelled, double seconds) {
    for (double until_s = clock_seconds() + seconds; !*cancelled && clock_seconds() < until_s;)
        clock_sleep(NAP_S);
    return !*cancelled;
}
