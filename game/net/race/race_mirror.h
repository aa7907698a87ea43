/* A player's copy of a shared race. It is a Race, so the ordinary view and HUD can show it. */
#pragma once

#include "game/net/client/corrections.h"
#include "game/net/client/mirror.h"
#include "game/sim/shared/lineup.h"
#include "game/sim/snapshot.h"

typedef struct RaceMirror RaceMirror;

extern const MirrorType RACE_MIRROR;

/* Everything is borrowed, and must outlive the mirror. */
typedef struct {
    const Assets *assets;
    const Course *course;
    const Lineup *lineup;
    int seat; /* or NO_SEAT */
    bool unseen;
    Corrections *corrections; /* optional */
} RaceMirrorDef;

RaceMirror *race_mirror_new(const RaceMirrorDef *def);
void race_mirror_free(RaceMirror **handle);
const Race *race_mirror_race(const RaceMirror *mirror);

/* With the effects since the last one. The view takes the first car for the player's, so that and
 * the followed one change places. It is good until the mirror next changes. */
const Snapshot *race_mirror_snapshot(RaceMirror *mirror, int followed);
