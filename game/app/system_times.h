/* The time that each system takes, for the overlay. */
#pragma once

#include "game/app/shell/app.h"

/* `system_us` has a figure for each of the systems. */
void overlay_show(App *app, const System *systems, const float *system_us,
                  const Snapshot *snapshot);

/* Blends the time spent in the last `ticks` into the running means, and clears it. */
void system_times_collect(SystemTimes *times, int ticks, float *means_us);
