/* The player's own replays: the last one, and the best of each race and car. */
#pragma once

#include "game/sim/replay.h"

/* The best's splits, one for each gate of the race, for the caller to free. NULL if there is none.
 */
int32_t *records_best_splits(const RaceSetup *setup);

/* `bytes` is the replay, encoded. AI's laps never become a personal best. */
bool records_save(const RaceSetup *setup, const Replay *replay, const Buffer *bytes, Error *err);
