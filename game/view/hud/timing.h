/* The clock, the splits and the times to beat. */
#pragma once

#include "game/view/hud/hud.h"

/* In the middle of the room's top. */
void timing_draw_clock(Canvas *canvas, Box room, const Snapshot *snapshot, const HudInfo *info);
/* At its top right. Returns the height that they take. */
float timing_draw_times(Canvas *canvas, Box room, const Racer *racer, const HudInfo *info);
