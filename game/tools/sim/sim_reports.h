/* What kerbside-sim's verbs report: as JSON, and the same for people. */
#pragma once

#include "game/sim/race/verify.h"

json_t *list_report(const Assets *assets);
json_t *boards_report(const Assets *assets);
json_t *race_report(const Race *race);
json_t *verify_report(const Verification *result);

void list_print(const json_t *report);
void boards_print(const json_t *report);
void race_print(const json_t *report);
void verify_print(const json_t *report);
