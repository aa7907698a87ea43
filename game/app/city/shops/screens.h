/* The career's screens. Each is opened over the city, with a Counter. */
#pragma once

#include "game/app/city/counter.h"

extern const ScreenType DEALER_SCREEN, REPAIRS_SCREEN, WRENCH_SCREEN, GARAGE_SCREEN, DEPOT_SCREEN;
extern const ScreenType RACE_START_SCREEN, BIDDING_SCREEN, RACE_RESULT_SCREEN;
