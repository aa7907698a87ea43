/* Work on a thread of its own. Its state belongs to that thread until the work is done, and cannot
 * be reached before then, so the two threads never share it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "common/memory.h"

typedef struct Task Task;

typedef struct {
    size_t size; /* of its state */
    void (*run)(void *state, const atomic_bool *cancelled);
    void (*release)(void *state); /* frees what the state owns; optional */
} TaskType;

/* Copies the state, and takes over what it owns. */
Task *task_start(const TaskType *type, const void *state);
/* The state once the work is done. Until then, and with no task, NULL. */
void *task_result(Task *task);
void task_cancel(Task *task);
/* Cancels it, and waits for it. */
void task_free(Task **handle);

/* Tasks that nobody wants any more, kept until they stop so that no frame waits for them. */
typedef GROWING(Task *) TaskBin;

void task_discard(TaskBin *bin, Task **handle);
/* Waits for them all. */
void task_bin_free(TaskBin *bin);

/* Sleeps, unless cancelled. Returns whether to go on. */
bool task_pause(const atomic_bool *cancelled, double seconds);
