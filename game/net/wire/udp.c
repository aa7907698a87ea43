#include "game/net/wire/udp.h"

#include <fcntl.h>

/* It fits in any tunnel. */
enum { MTU_BYTES = 1200, PATIENCE_MS = 120000, PING_INTERVAL_MS = 2000 };

ENetAddress udp_address(const struct sockaddr_in *address) {
    return (ENetAddress){address->sin_addr.s_addr, ntohs(address->sin_port)};
}

ENetHost *udp_open(const ENetAddress *address, int peers) {
    ENetHost *host = enet_host_create(address, peers, 1, 0, 0);
    if (!host)
        return NULL;
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    host->mtu = MTU_BYTES;
    host->maximumPacketSize = MTU_BYTES;
    host->maximumWaitingData = (size_t)256 * MTU_BYTES;
    return host;
}

void udp_close(ENetHost **host) {
    if (*host)
        enet_host_destroy(*host);
    *host = NULL;
}

void udp_tune(ENetPeer *peer) {
    /* Left to itself, ENet drops packets whenever the round trip wavers. */
    peer->packetThrottleDeceleration = 0;
    enet_peer_timeout(peer, 0, PATIENCE_MS, PATIENCE_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
}

void udp_send(ENetPeer *peer, const Packet *packet) {
    ENetPacket *sent =
        enet_packet_create(packet->bytes, packet_size(packet), ENET_PACKET_FLAG_UNSEQUENCED);
    if (sent && enet_peer_send(peer, 0, sent) < 0)
        enet_packet_destroy(sent);
}
