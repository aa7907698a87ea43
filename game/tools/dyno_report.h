/* What `kerbside-sim dyno` prints. */
#pragma once

#include "game/sim/car.h"
#include "game/tools/sim_reports.h"

json_t *dyno_report(const Car *car);
void dyno_print(const json_t *report);
