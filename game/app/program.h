/* What the command line asks of the game. */
#pragma once

#include "game/sim/content.h"

#define PROGRAM "kerbside"

typedef struct {
    RaceOptions race;
    const char *server, *size, *screenshot, *telemetry;
    double screenshot_at_s, benchmark_s;
    int64_t threads;
    bool autopilot, headless, quit_after_race, developer, overlay, json;
} Options;
