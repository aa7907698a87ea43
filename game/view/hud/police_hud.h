/* The wanted level, how near the player is to an escape or an arrest, and how to skip that. */
#pragma once

#include "game/sim/city/police/police_status.h"
#include "game/view/hud/hud.h"

/* The stars go in the top right of `corner`. `time_ms` makes things blink. */
void police_hud_draw(Canvas *canvas, Box room, Box corner, const PoliceStatus *status,
                     const HudKey *use, int time_ms);
