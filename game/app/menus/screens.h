/* The launcher's own screens. None takes an argument. */
#pragma once

#include "game/app/shell/app.h"

extern const ScreenType HOME_SCREEN, SINGLE_PLAYER_SCREEN, MULTIPLAYER_SCREEN, SETTINGS_SCREEN,
    KART_WORKSHOP_SCREEN;

/* The page that stands in for a screen until its track is ready. */
void loading_show(App *app);
