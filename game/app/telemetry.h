/* The lines of JSON that --telemetry writes. */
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
