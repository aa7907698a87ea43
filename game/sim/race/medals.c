#include "game/sim/race/medals.h"

const char *const MEDAL_NAMES[] = {"none", "bronze", "silver", "gold", NULL};

int medal_time_ms(const Board *board, Medal medal) {
    static const int PERCENT[] = {[MEDAL_BRONZE] = 150, [MEDAL_SILVER] = 120, [MEDAL_GOLD] = 106};
    return board->reference_ms * PERCENT[medal] / 100;
}

Medal medal_for(const Board *board, int time_ms) {
    if (!board || time_ms <= 0)
        return MEDAL_NONE;
    Medal medal = MEDAL_GOLD;
    while (medal != MEDAL_NONE && time_ms > medal_time_ms(board, medal))
        medal--;
    return medal;
}
