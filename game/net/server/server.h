/* The game server: a lobby over TCP, and play over UDP on the same port. One thread runs it all,
 * and hands to others whatever could keep it waiting. */
#pragma once

#include <signal.h>

#include "game/net/lobby/address.h"
#include "game/net/mode.h"
#include "game/net/server/archivist.h"

typedef struct GameServer GameServer;

/* Everything is borrowed, and must outlive the server. */
typedef struct {
    const Assets *assets;
    const char *listen;
    double silence_s; /* after which a client is dropped */
    int max_games;
    ArchivistDef records;
} GameServerDef;

bool game_server_open(const GameServerDef *def, GameServer **out, Error *err);
/* Tells everyone that it is closing, and finishes writing its records. */
void game_server_close(GameServer **handle);
AddressText game_server_address(const GameServer *server);
void game_server_run(GameServer *server, const volatile sig_atomic_t *stop);
