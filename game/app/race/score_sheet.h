/* The right-hand side of the results: the whole field after a race, or sectors and medals after a
 * time trial. */
#pragma once

#include "game/app/race/menus.h"

void score_sheet_draw(Ui *ui, Box area, const RaceMenu *menu);
