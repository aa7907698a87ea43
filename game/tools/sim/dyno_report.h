/* What `kerbside-sim dyno` prints. */
#pragma once

#include "game/sim/car/car.h"
#include "game/tools/sim/sim_reports.h"

json_t *dyno_report(const Car *car);
void dyno_print(const json_t *report);
