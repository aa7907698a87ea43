/* What `kerbside-sim race` reports: as JSON, and the same for people. */
#pragma once

#include "common/json.h"
#include "game/sim/race/race.h"

json_t *race_report(const Race *race);
void race_print(const json_t *report);
