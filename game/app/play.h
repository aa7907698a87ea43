#pragma once

#include "game/app/game.h"

/* Runs the game in a window until the player leaves. `start_s` is when the program began. */
bool play_in_window(Game *game, double start_s, Error *err);
