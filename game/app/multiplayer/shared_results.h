/* A shared race's results: as they stand once the player has finished, and then the server's. */
#pragma once

#include "game/app/multiplayer/shared_race.h"

/* Returns whether the player chose to go back to the room. */
bool shared_results_show(SharedRace *race, const Snapshot *snapshot);
