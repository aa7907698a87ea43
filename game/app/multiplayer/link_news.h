/* What the HUD says of the connection: the ping, and why nothing is moving. */
#pragma once

#include "game/app/multiplayer/visit.h"
#include "game/net/client/playhead.h"

void link_news_draw(const Visit *visit, const Playhead *playhead);
