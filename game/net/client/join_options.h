/* The options that name a server and a game on a command line. */
#pragma once

#include <stdint.h>

#include "game/net/protocol.h"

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
