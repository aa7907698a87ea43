/* What a client makes of each message from a server. */
#pragma once

#include "game/net/client/lobby.h"

/* Fails if the message is malformed, or is the server's last. Unknown keys are passed over. */
bool news_take(Lobby *lobby, const json_t *message, Error *err);
