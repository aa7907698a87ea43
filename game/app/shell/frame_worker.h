/* A thread that does one piece of work for each frame, while the frame before is drawn. Between
 * frame_worker_wait and frame_worker_go it is idle, and only then may its context be touched. */
#pragma once

#include "common/error.h"

typedef struct FrameWorker FrameWorker;

bool frame_worker_start(void (*work)(void *context), void *context, FrameWorker **out, Error *err);
void frame_worker_stop(FrameWorker **handle);

void frame_worker_go(FrameWorker *worker);
void frame_worker_wait(FrameWorker *worker);
