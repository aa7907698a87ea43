/* Joining a game by its name with no questions asked, and making it if it is not there: what a
 * command line asks for. */
#pragma once

#include "game/net/client/join_options.h"
#include "game/net/client/lobby.h"
#include "game/sim/race/race_options.h"

typedef struct {
    GameRequest request;
    enum { JOIN_WAITING, JOIN_ASKED, JOIN_FOUNDING, JOIN_DONE } stage;
    bool may_found;
} JoinErrand;

JoinErrand join_errand_from(const JoinOptions *join, const RaceOptions *race);
/* Call it after each lobby_update. Fails if the server refuses. */
bool join_errand_run(JoinErrand *errand, Lobby *lobby, Error *err);
