/* The ghosts in a race: the personal best, and an online record if one was chosen. */
#pragma once

#include "game/app/race/ghost_lap.h"
#include "game/view/view.h"

typedef enum { GHOST_RECORD, GHOST_RIVAL, GHOST_COUNT } GhostRole;

typedef struct {
    GhostLap lap; /* with no poses if there is no such ghost */
    char title[DRIVER_NAME_BYTES + 8];
    int32_t *splits_ms;
    Figure figure;
} RaceGhost;

/* Takes the lap. A ghost whose car the game does not have is shown in the player's. */
void race_ghost_set(RaceGhost *ghost, GhostLap lap, const Assets *assets, const Course *course,
                    const RaceSetup *setup);
void race_ghost_free(RaceGhost *ghost);

/* Where it is at this moment of the race. It fades as the player's car comes close, so that it
 * never hides the road, and after its finish. False if there is nothing to show. */
bool race_ghost_at(const RaceGhost *ghost, float time_ms, Vec3 player, Ghost *out);
