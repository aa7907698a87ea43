/* What the game reports about itself: frame rates for --benchmark, the car for --telemetry, and the
 * systems' times for the overlay. */
#pragma once

#include <stdio.h>

#include "game/sim/snapshot.h"

typedef struct {
    float load_ms, total_ms;
    GROWING(float) frames_ms;
} FrameLog;

void frame_log_add(FrameLog *log, float frame_ms);
void frame_log_print(FrameLog *log, bool json);

/* One line of JSON about the player's car. */
void telemetry_write(FILE *file, const Snapshot *snapshot);

/* Blends the time spent in the last `ticks` into the running means, and clears it. */
void system_times_collect(SystemTimes *times, int ticks, float *means_us);
