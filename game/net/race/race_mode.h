/* Circuit and kart races, on the server. */
#pragma once

#include "game/net/mode.h"

extern const GameMode CIRCUIT_MODE, KART_MODE;
