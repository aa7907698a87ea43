/* Choosing a circuit or a car from all of them. The argument of both is the Choices * of the screen
 * beneath. */
#pragma once

#include "game/app/shell/screen.h"

extern const ScreenType TRACK_PICKER_SCREEN, CAR_PICKER_SCREEN;
