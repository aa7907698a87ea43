/* The player's own city while they are in it. It runs on a thread, into two snapshots in turn: one
 * is drawn while the other is filled. It has no window, so --headless runs the very same thing. */
#pragma once

#include "game/app/city/save_file.h"
#include "game/app/data.h"
#include "game/app/shell/frame_worker.h"
#include "game/sim/city/status.h"

typedef struct {
    const Options *options;
    const GameData *data;
    const Town *town;
    bool guest; /* the command line has chosen how it starts, so nothing is loaded or saved */
} StayDef;

typedef struct {
    StayDef def;
    City *city;
    SaveFile *save_file; /* NULL for a guest */
    struct Trial *trial; /* with --scenario, whose bot then plays */
    SystemTimes times;
    Error news; /* for the player, such as that their save was damaged; empty if there is none */

    FrameWorker *worker;
    int ticks; /* of the order that is running */
    CityInput input;
    CitySnapshot snapshots[2];
    int filling;
} Stay;

/* The town that the city is in. */
const TownPlan *stay_town_plan(const Assets *assets, Error *err);
/* Whether these options make the player a guest. */
bool stay_is_for_a_guest(const Options *options);

/* It must not move afterwards. */
bool stay_begin(Stay *stay, const StayDef *def, Error *err);
void stay_end(Stay *stay);

/* Waits for the last order, after which the city may be touched until the next. The snapshot stays
 * as it is while that runs. */
const CitySnapshot *stay_settle(Stay *stay);
/* The input's request is for the first tick alone. */
void stay_order(Stay *stay, int ticks, CityInput input);

/* Carries the player over to the app's new assets, in this town, as a save would. */
void stay_move(Stay *stay, const Town *town);

/* Keeps the career so far in a file of its own, and begins a new one. If it cannot be kept, the
 * career goes on, and the news says why. */
void stay_start_over(Stay *stay);

/* The autopilot drives about for --at seconds, or a minute, and then where it got to is printed. */
bool stay_headless(const Options *options, const GameData *data, Error *err);
