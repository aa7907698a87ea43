/* What the game reports about itself: the car for --telemetry, and the
 * systems' times for the overlay. */
#pragma once

#include <stdio.h>

#include "game/sim/snapshot.h"

/* One line of JSON about the player's car. */
void telemetry_write(FILE *file, const Snapshot *snapshot);

/* Blends the time spent in the last `ticks` into the running means, and clears it. */
void system_times_collect(SystemTimes *times, int ticks, float *means_us);
