/* Frame times, for --benchmark. */
#pragma once

#include <stdbool.h>

#include "common/memory.h"

typedef struct {
    float load_ms, total_ms;
    GROWING(float) frames_ms;
} FrameLog;

void frame_log_add(FrameLog *log, float frame_ms);
void frame_log_print(FrameLog *log, bool json);
