/* Joining a game by its name with no questions asked, and making it if it is not there: what a
 * command line asks for. */
#pragma once

#include "game/net/client/lobby.h"
#include "game/sim/content.h"

typedef struct {
    const char *address, *game, *name, *password;
    int64_t players;
} JoinOptions;

#define JOIN_CLI_OPTIONS(options)                                                                  \
    {"join", "HOST:PORT", "play on that multiplayer server", .text = &(options).address},          \
        {"game", "NAME", "there; if it is new, the race options set it up. Default: Game",         \
         .text = &(options).game},                                                                 \
        {"name", "NAME", "yours there", .text = &(options).name},                                  \
        {"password", "TEXT", "the game's", .text = &(options).password}, {                         \
        "players", "N", "a new game waits for this many", .integer = &(options).players, .min = 1, \
                                                          .max = MAX_SEATS                         \
    }

typedef struct {
    GameRequest request;
    enum { ERRAND_WAITING, ERRAND_JOINING, ERRAND_FOUNDING, ERRAND_DONE } stage;
    bool may_found;
} JoinErrand;

JoinErrand join_errand_from(const JoinOptions *join, const RaceOptions *race);
/* Call it after each lobby_update. Fails if the server refuses. */
bool join_errand_run(JoinErrand *errand, Lobby *lobby, Error *err);
