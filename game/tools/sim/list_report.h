/* What `kerbside-sim list` reports: as JSON, and the same for people. */
#pragma once

#include "common/json.h"
#include "game/engine/data/assets.h"

json_t *list_report(const Assets *assets);
void list_print(const json_t *report);
