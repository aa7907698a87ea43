#include "game/net/server/hall.h"

/* A flood cannot keep the games from their ticks. */
enum { EVENTS_A_TURN = 2048 };

/* An honest client sends 60 a second, and a network may hold many back and then let them go. */
static const Rate PACKET_RATE = {200, 1000};

static void send_to(void *peer, const Packet *packet) {
    udp_send(peer, packet);
}

static void take_connection(GameServer *server, ENetPeer *peer, enet_uint32 pass) {
    for (int i = 0; i < server->guest_count && pass != 0; i++) {
        Guest *guest = server->guests[i];
        if ((enet_uint32)guest->pass != pass || guest->peer)
            continue;
        udp_tune(peer);
        peer->data = guest;
        guest->peer = peer;
        guest->played_s = server->now_s;
        guest->attendee =
            match_admit(guest->room->session->match, guest->seat, (PacketSink){send_to, peer});
        return;
    }
    enet_peer_disconnect_now(peer, 0);
}

static void take_packet(const GameServer *server, Guest *guest, const ENetPacket *packet) {
    Error err;
    guest->played_s = server->now_s;
    if (!allowance_spend(&guest->packets, PACKET_RATE, 1, server->now_s))
        guest_drop(guest, "flood", "it sent packets too fast");
    else if (!match_receive(guest->room->session->match, guest->attendee, packet->data,
                            packet->dataLength, &err))
        guest_drop(guest, "bad_input", err.message);
}

void play_port_serve(GameServer *server) {
    ENetEvent event;
    for (int i = 0; i < EVENTS_A_TURN && enet_host_service(server->port, &event, 0) > 0; i++) {
        Guest *guest = event.peer->data;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            take_connection(server, event.peer, event.data);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (guest && !guest->dropped)
                take_packet(server, guest, event.packet);
            enet_packet_destroy(event.packet);
        } else if (guest) {
            guest->peer = NULL;
            event.peer->data = NULL;
            session_dismiss(guest);
        }
    }
}
