/* The race screen's state, which its three files share: race_screen.c runs the race, commands.c
 * obeys the player, and picture.c shows it. */
#pragma once

#include "game/app/controls/driving.h"
#include "game/app/controls/rumble.h"
#include "game/app/race/ghosts.h"
#include "game/app/race/menus.h"
#include "game/app/race/race_screen.h"
#include "game/app/race/sim_thread.h"
#include "game/app/shell/app.h"
#include "game/app/system_times.h"
#include "game/app/telemetry.h"
#include "game/view/cameras/rig.h"

typedef enum {
    PHASE_DRIVING,
    PHASE_PAUSED,
    PHASE_FINISHING, /* a moment in which keys that were still driving can choose nothing */
    PHASE_RESULTS,
} Phase;

typedef struct {
    App *app;
    RaceSetup setup; /* in the last set of assets that was accepted */
    bool from_command_line;
    RaceRound round; /* its `score` is NULL outside a championship */
    char caption[64];

    Game game;
    SimThread *sim;
    /* Of the order that is running, and so of the next snapshot. */
    double owed_ticks;
    float ordered_s;
    int ordered_ticks;

    Phase phase;
    double phase_s;
    const char *pause_reason;
    bool replay_kept;
    Driving driving;
    Input input; /* the last that was taken */
    Rumble rumble;
    int pad_losses;
    float stuck_s; /* for which the accelerator has not moved the car */

    CameraRig rig;
    RaceGhost ghosts[GHOST_COUNT];
    bool overlay, outline;
    float system_us[MAX_SYSTEMS];
    FILE *telemetry;
} Play;

/* race_screen.c */

/* Waits until the simulation's thread is idle, and takes note of a finish. Only then may the game
 * be touched. Returns the last snapshot. */
const Snapshot *play_settle(Play *play);
/* After the game was given another race: shows that from the next frame on. */
void play_take_new_race(Play *play);

/* commands.c */

void play_enter(Play *play, Phase phase);
/* Returns whether the event is no business of a menu's. */
bool play_handle_event(Play *play, const SDL_Event *event);
/* Pauses when the pad that was driving has gone. */
void play_watch_pads(Play *play);
void play_obey(Play *play, RaceChoice choice);

/* picture.c */

/* `frame` needs only its snapshot, blend and seconds. */
void play_draw_world(Play *play, ViewFrame frame);
/* The HUD, or the menu that the phase calls for. */
RaceChoice play_draw_interface(Play *play, const ViewFrame *frame);
