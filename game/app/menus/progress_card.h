/* How far the player has got in each mode, for Home. */
#pragma once

#include "game/sim/race/medals.h"
#include "game/view/ui/widgets.h"

typedef struct {
    int won[MEDAL_GOLD + 1]; /* by medal; MEDAL_NONE counts those that are still to win */
} MedalTally;

typedef struct {
    MedalTally circuits, streets, karts;
    MedalTally cups; /* a place on the podium is a medal */
    int missions_passed, mission_count;
    bool has_career;
    int money;
} PlayerProgress;

/* From the player's files. One that cannot be read counts for nothing: its own screen says why. */
PlayerProgress player_progress_read(const Assets *assets);
/* At the top of `area`. */
void progress_card_draw(Ui *ui, Box area, const PlayerProgress *progress);
