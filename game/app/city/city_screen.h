/* The player's own city. Leaving it goes back to the screen under it. */
#pragma once

#include "game/app/shell/screen.h"

/* It takes no argument. */
extern const ScreenType CITY_SCREEN;
