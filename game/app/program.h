/* What the command line asks of the game. */
#pragma once

#include "game/net/client/join_options.h"
#include "game/sim/content.h"
#include "game/sim/race/race_options.h"

#define PROGRAM "kerbside"

/* Each is negative or NULL where it was not given. */
typedef struct {
    const char *place, *scenario;
    double hour;
    int64_t traffic, pedestrians;
} CityOptions;

typedef struct {
    RaceOptions race;
    JoinOptions join;
    const char *server, *size, *screenshot, *telemetry, *preset, *screen, *transcript, *replay;
    double screenshot_at_s, benchmark_s;
    int64_t threads;
    bool race_at_once; /* and not the launcher */
    bool city;         /* and not a race */
    CityOptions in_city;
    bool autopilot, headless, quit_after_race, developer, overlay, json;
} Options;
