/* A race on a server, to drive in or to watch. */
#pragma once

#include "game/app/shell/screen.h"

/* Its argument is the address of a Visit * whose lobby has an admission. */
extern const ScreenType SHARED_RACE_SCREEN;
