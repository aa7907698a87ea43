/* A city on a server. */
#pragma once

#include "game/app/shell/screen.h"

/* Its argument is the address of a Visit * whose lobby has an admission. */
extern const ScreenType SHARED_CITY_SCREEN;
