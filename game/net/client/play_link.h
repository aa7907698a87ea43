/* A playhead on the network. Nothing here waits. */
#pragma once

#include "game/net/client/playhead.h"
#include "game/net/wire/udp.h"

/* Set the playhead's first members before opening it. */
typedef struct {
    Playhead playhead;
    ENetHost *host;
    ENetPeer *peer;
    bool connected;
    double last_s, heard_s;
} PlayLink;

/* `pass` is from the lobby's Admission. */
bool play_link_open(PlayLink *link, const struct sockaddr_in *server, int32_t pass, Error *err);
void play_link_close(PlayLink *link);

/* Takes what has come, runs the mirror up to now, and sends the inputs. It fails once the server
 * has ended play, gone silent or sent nonsense. */
bool play_link_update(PlayLink *link, InputSource source, Error *err);
