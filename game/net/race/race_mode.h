/* Circuit and kart races, on the server. */
#pragma once

#include "game/net/mode.h"

extern const GameMode CIRCUIT_MODE, KART_MODE;

/* Of a game of either mode that has begun. */
struct Race *hosted_race(const void *game);
