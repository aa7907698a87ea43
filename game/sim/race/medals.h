/* What a time on a ranked board is worth, against the board's reference time. */
#pragma once

#include "game/sim/race/board.h"

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD } Medal;
extern const char *const MEDAL_NAMES[];

/* The slowest time that wins the medal. */
int medal_time_ms(const Board *board, Medal medal);
/* MEDAL_NONE with no board, or no time. */
Medal medal_for(const Board *board, int time_ms);
