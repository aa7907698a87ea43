/* Outfits to try on, buy and wear. It is opened with a Counter, at home or at the outfitter's. */
#pragma once

#include "game/app/shell/screen.h"

extern const ScreenType WARDROBE_SCREEN;
