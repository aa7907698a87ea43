/* `kerbside-sim roam`: the city with a player whose autopilot drives from place to place. */
#pragma once

#include "common/json.h"
#include "game/sim/city/city.h"

typedef struct {
    double minutes;
    int64_t traffic, pedestrians, area;
    bool timings;
} RoamOptions;

#define ROAM_OPTIONS_DEFAULT                                                                       \
    { 1, USUAL_TRAFFIC, USUAL_PEDESTRIANS, 1 }

typedef struct {
    const RoamOptions *options;
    const Assets *assets;
    const char *car_name;
    int seed;
    Jobs *jobs;
} RoamDef;

bool roam_run(const RoamDef *def, json_t **report, Error *err);
void roam_print(const json_t *report);
