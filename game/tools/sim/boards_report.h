/* What `kerbside-sim boards` reports: as JSON, and the same for people. */
#pragma once

#include "common/json.h"
#include "game/engine/data/assets.h"

json_t *boards_report(const Assets *assets);
void boards_print(const json_t *report);
