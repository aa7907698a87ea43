/* What `kerbside-sim dyno` prints. */
#pragma once

#include "common/json.h"
#include "game/sim/car/car.h"

json_t *dyno_report(const Car *car);
void dyno_print(const json_t *report);
