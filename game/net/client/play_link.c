#include "game/net/client/play_link.h"

#include "common/clock.h"

/* A server that floods cannot hold up a frame. */
enum { EVENTS_AN_UPDATE = 256 };

#define SILENCE_S 20.0

bool play_link_open(PlayLink *link, const struct sockaddr_in *server, int32_t pass, Error *err) {
    ENetAddress address = udp_address(server);
    link->last_s = link->heard_s = clock_seconds();
    link->host = udp_open(NULL, 1);
    link->peer = link->host ? enet_host_connect(link->host, &address, 1, (enet_uint32)pass) : NULL;
    return link->peer || error_set(err, "opening a UDP socket: %m");
}

void play_link_close(PlayLink *link) {
    if (link->peer)
        enet_peer_disconnect_now(link->peer, 0);
    udp_close(&link->host);
    playhead_free(&link->playhead);
    *link = (PlayLink){0};
}

static bool take_event(PlayLink *link, const ENetEvent *event, Error *err) {
    link->heard_s = clock_seconds();
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        link->peer = NULL;
        return error_set(err, "the server ended play");
    }
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        link->connected = true;
        udp_tune(link->peer);
        return true;
    }
    bool sound =
        playhead_receive(&link->playhead, event->packet->data, event->packet->dataLength, err);
    enet_packet_destroy(event->packet);
    return sound || error_wrap(err, "the server is not making sense");
}

bool play_link_update(PlayLink *link, InputSource source, Error *err) {
    ENetEvent event;
    for (int i = 0; i < EVENTS_AN_UPDATE && enet_host_service(link->host, &event, 0) > 0; i++)
        if (!take_event(link, &event, err))
            return false;
    double now_s = clock_seconds();
    if (now_s - link->heard_s > SILENCE_S)
        return error_set(err, link->connected ? "the server has gone silent"
                                              : "nothing came from the server over UDP; a firewall "
                                                "may be letting only TCP through");
    playhead_advance(&link->playhead, now_s - link->last_s, source);
    link->last_s = now_s;
    Packet packet = {0};
    if (link->connected && link->peer && playhead_write(&link->playhead, &packet)) {
        udp_send(link->peer, &packet);
        enet_host_flush(link->host);
    }
    return true;
}
