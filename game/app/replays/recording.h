/* What the viewer was asked to show, checked and matched with the game's data. */
#pragma once

#include "game/app/replays/replay_screen.h"

typedef struct {
    Replay replay;  /* empty for an online record */
    GhostLap poses; /* empty where the replay can be driven again */
    RaceSetup setup;
    char driver[DRIVER_NAME_BYTES];
    bool bot;
    int time_ms;
    const char *note; /* why it is shown from its poses alone, or NULL */
} Recording;

/* Errors name the file. */
bool recording_open(const ReplayRequest *request, const Assets *assets, Recording *recording,
                    Error *err);
void recording_free(Recording *recording);

/* A replay carries any track or car of its player's own. If the file's race cannot be had from the
 * set, this swaps it for one that has those too. Faults are left for recording_open to tell. */
void recording_bring_content(const char *path, Library *library, Assets **assets);
