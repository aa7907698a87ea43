/* One end of a lobby's TCP connection. Nothing here waits. */
#pragma once

#include "game/net/lobby/codec.h"

typedef struct {
    int fd;
    LobbyDecoder decoder;
    uint8_t unread[4096];
    size_t unread_from, unread_size;
    Buffer unsent;
    size_t received_bytes;
    bool closed; /* by the other end, or by the network */
} LobbyLink;

/* Takes a socket that does not block. */
LobbyLink link_open(int fd, size_t max_message_bytes);
void link_close(LobbyLink *link);

/* Takes the message. */
void link_send(LobbyLink *link, json_t *message);
/* Fails if the other end has left too much unread. */
bool link_flush(LobbyLink *link, Error *err);
/* Since anything last came from the other end, whether or not it has been read. */
int link_quiet_ms(const LobbyLink *link);
/* Gives the next message, or NULL if none has come whole. Fails on one that is malformed. */
bool link_receive(LobbyLink *link, json_t **message, Error *err);
