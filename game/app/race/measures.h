/* What the game reports about itself: the car for --telemetry, and the
 * systems' times for the overlay. */
#pragma once

#include <stdio.h>

#include "game/app/shell/app.h"
#include "game/sim/city/status.h"

/* With no --telemetry, `file` is left NULL. */
bool telemetry_open(const Options *options, FILE **file, Error *err);
void telemetry_close(FILE **file);

/* One line of JSON about the player's car. */
void telemetry_write(FILE *file, const Snapshot *snapshot);

void telemetry_write_city(FILE *file, const CitySnapshot *snapshot);

/* `system_us` has a figure for each of the systems. */
void overlay_show(App *app, const System *systems, const float *system_us,
                  const Snapshot *snapshot);

/* Blends the time spent in the last `ticks` into the running means, and clears it. */
void system_times_collect(SystemTimes *times, int ticks, float *means_us);
