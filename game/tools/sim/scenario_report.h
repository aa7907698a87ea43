/* kerbside-sim scenario. */
#pragma once

#include "common/json.h"
#include "game/engine/jobs.h"
#include "game/sim/city/scenario/scenario.h"

typedef struct {
    const Assets *assets;
    const Scenario *scenario;
    int seed;
    /* Saves, and goes on in a new city from that save, once in each stage of a mission. */
    bool reload;
    Jobs *jobs;
} ScenarioRunDef;

json_t *scenario_report(const ScenarioRunDef *def, bool *passed);
void scenario_print(const json_t *report);
