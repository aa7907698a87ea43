/* The shared race screen's state: shared_race_screen.c runs it, and shared_race_picture.c shows it.
 */
#pragma once

#include "game/app/controls/driving.h"
#include "game/app/controls/rumble.h"
#include "game/app/multiplayer/chat.h"
#include "game/net/client/play_link.h"
#include "game/net/race/race_mirror.h"
#include "game/view/cameras/rig.h"

/* The race goes on under all of them. */
typedef enum { OVER_NOTHING, OVER_CHAT, OVER_MENU, OVER_RESULTS } Overlay;

typedef struct {
    Visit *visit;
    Lineup lineup;
    Admission admission;
    RaceMirror *mirror;
    PlayLink link;
    Error ending; /* why the link closed */
    double ended_s;

    Overlay overlay;
    bool leaving;
    int followed;
    float finished_s, stuck_s;
    FreshChat chat;
    Driving driving;
    Input input;
    Rumble rumble;
    CameraRig rig;
    Physics *buildings; /* of a street race's town; else NULL */
    FILE *telemetry;
} SharedRace;

static inline bool shared_race_is_driven(const SharedRace *race) {
    return race->admission.seat != NO_SEAT;
}

void shared_race_cover(SharedRace *race, Overlay overlay);

/* Returns the snapshot that it drew. */
const Snapshot *shared_race_draw_world(SharedRace *race);
void shared_race_draw_interface(SharedRace *race, const Snapshot *snapshot);
