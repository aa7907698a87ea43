/* What the driver sees over the race: times, speed, the map, the countdown and the result. */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/ui/canvas.h"

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD } Tone;

typedef struct {
    const RaceSetup *setup;
    const Course *course;
    const int32_t *best_splits_ms; /* of the personal best, one for each gate; NULL with none */
    bool autopilot, paused;
    const char *outcome; /* what became of the finished run */
    Tone outcome_tone;
} HudInfo;

void hud_draw(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info);
