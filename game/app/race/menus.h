/* The two menus that lie over a race. Each returns what the player chose. */
#pragma once

#include "game/app/race/game.h"
#include "game/app/shell/app.h"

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
    bool is_round;       /* of a championship, so that once finished it stands */
    bool kept;
} RaceMenu;

/* `reason` may be empty. */
RaceChoice pause_menu_show(App *app, const RaceMenu *menu, const char *reason);
RaceChoice results_show(Ui *ui, const RaceMenu *menu);

/* The parts that every mode's pause menu has. */

/* Dims the scene and draws the title. Returns the room for the buttons. */
Box pause_menu_heading(Ui *ui, const char *title, const char *where, const char *what);
/* The last button, which Q also presses. */
bool pause_menu_way_out(Ui *ui, Box *area, const char *label);
