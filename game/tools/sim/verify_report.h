/* What `kerbside-sim verify` reports: as JSON, and the same for people. */
#pragma once

#include "common/json.h"
#include "game/sim/race/verify.h"

json_t *verify_report(const Verification *result);
void verify_print(const json_t *report);
