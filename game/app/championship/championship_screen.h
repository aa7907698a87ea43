/* Choosing a championship, its standings between rounds, and the podium after the last. */
#pragma once

#include "game/app/shell/screen.h"
#include "game/sim/race/setup.h"

/* What a new one starts from. One that is under way keeps its own. */
typedef struct {
    const Car *car;
    KartBuild kart; /* if the car is a character, which means a kart cup */
} ChampionshipRequest;

/* Its argument is a ChampionshipRequest, or NULL. */
extern const ScreenType CHAMPIONSHIP_SCREEN;
