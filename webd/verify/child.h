/* Runs a program under limits of time, memory and output. It gets no environment but a PATH and no
 * descriptors but its output, and neither it nor its own children outlive the call. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/buffer.h"

typedef struct {
    const char *const *argv;
    double timeout_s;
    int64_t memory_mb;
    int cancel_fd; /* ends the child once readable */
} ChildDef;

typedef enum {
    CHILD_EXITED,
    CHILD_UNSTARTABLE,
    CHILD_CRASHED,
    CHILD_TIMED_OUT,
    CHILD_OUT_OF_MEMORY,
    CHILD_TOO_TALKATIVE,
    CHILD_CANCELLED,
} ChildEnd;

typedef struct {
    ChildEnd end;
    int status; /* the exit status, the signal or the errno */
    Buffer output, diagnostics;
} ChildResult;

enum { CHILD_MAX_FILE_BYTES = 16 << 20 };

ChildResult child_run(const ChildDef *def);
void child_result_free(ChildResult *result);
bool child_is_cancelled(const ChildDef *def);

/* How it ended and what it last said, for the operator. For the caller to free. */
char *child_explain(const ChildResult *result);
