/* The sound that belongs to no race: the volume settings, the menus' cues, and which tune plays. */
#pragma once

#include "game/app/shell/app.h"

/* Once a frame, after its widgets. */
void soundtrack_update(const App *app);
