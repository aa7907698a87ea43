/* ENet, as both ends use it: one channel of small packets that are never sent twice. */
#pragma once

#include <enet/enet.h>
#include <netinet/in.h>

#include "game/net/wire/bits.h"

ENetAddress udp_address(const struct sockaddr_in *address);
/* `address` is NULL for a client. NULL if it fails, with errno set. */
ENetHost *udp_open(const ENetAddress *address, int peers);
void udp_close(ENetHost **host);
/* For a peer that has just connected. Silence is the lobby's to judge, and pace is ours. */
void udp_tune(ENetPeer *peer);
void udp_send(ENetPeer *peer, const Packet *packet);
