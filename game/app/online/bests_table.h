/* The player's own bests on the ranked boards, which need no server. */
#pragma once

#include "game/app/records.h"
#include "game/app/shell/app.h"

/* With a board, its best in each car; with NULL, the best on each board. Choosing one races it. */
void bests_table_show(App *app, const SavedRaces *races, const Board *board, UiScroll *scroll,
                      Box area);

typedef struct {
    char text[32];
} ModeTitle;

/* Such as "Time trial" or "Race, 3 laps". */
ModeTitle board_mode_title(const Board *board);
