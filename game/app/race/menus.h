/* The two menus that lie over a race. Each returns what the player chose. */
#pragma once

#include "game/app/race/game.h"
#include "game/sim/snapshot.h"
#include "game/view/ui/widgets.h"

typedef enum {
    CHOSE_NOTHING,
    CHOSE_RESUME,
    CHOSE_RESTART,
    CHOSE_SETTINGS,
    CHOSE_WATCH,
    CHOSE_KEEP,
    CHOSE_LEAVE,
} RaceChoice;

/* What both need. Of the game they read only what the simulation's thread leaves alone. */
typedef struct {
    const Game *game;
    const Snapshot *snapshot;
    const char *caption; /* such as "Time trial" */
    const char *leave;   /* the label of the way out */
    bool fresh;          /* in its first frame */
    bool is_round;       /* of a championship, so that once finished it stands */
    bool kept;
} RaceMenu;

/* `reason` may be empty. With a keyboard the focus starts on Restart, so that Enter means what it
 * does in the race. */
RaceChoice pause_menu_show(Ui *ui, const RaceMenu *menu, const char *reason, bool on_pad);

RaceChoice results_show(Ui *ui, const RaceMenu *menu);
/* Dims the scene and draws the title. Returns the room for the buttons. */
Box pause_menu_heading(Ui *ui, const char *title, const char *where, const char *what);
