#include "game/net/server/hall.h"

#include <poll.h>

#include "common/clock.h"
#include "common/file.h"

/* ENet holds a place for every handshake, so there are more than guests can use. */
enum { PEERS = 2 * MAX_GUESTS, PORT_ATTEMPTS = 16, ARRIVALS_A_TURN = 32, IDLE_WAIT_MS = 50 };

#define BYTES_A_REQUEST 1024.0
/* However busy the lobby is, the games have their ticks on time. */
#define LOBBY_S_A_TURN 0.002
#define HELD_UP_S 0.5

static const Rate REQUEST_RATE = {100, 1000};

static bool listen_on(GameServer *server, struct sockaddr_in address, Error *err) {
    fd_close(&server->listener);
    int fd = server->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0 ||
        bind(fd, &address, sizeof address) < 0 || listen(fd, MAX_GUESTS) < 0 ||
        getsockname(fd, &server->address, &(socklen_t){sizeof address}) < 0)
        return error_set(err, "listening on %s over TCP: %m", server->def.listen);
    ENetAddress same = udp_address(&server->address);
    server->port = udp_open(&same, PEERS);
    if (!server->port)
        return error_set(err, "listening on %s over UDP: %m", server->def.listen);
    server->port->duplicatePeers = (size_t)2 * MAX_GUESTS_AN_ADDRESS;
    return true;
}

bool game_server_open(const GameServerDef *def, GameServer **out, Error *err) {
    AUTO(game_server_close) GameServer *server = memory_zeroed(1, sizeof *server);
    *server = (GameServer){*def, net_rules(def->assets), .listener = -1};
    struct sockaddr_in address;
    if (!address_resolve(def->listen, &address, err))
        return false;
    /* A port that the system picks as free for TCP may be taken for UDP. */
    for (int attempt = 1; !listen_on(server, address, err); attempt++)
        if (address.sin_port != 0 || attempt == PORT_ATTEMPTS)
            return false;
    if (!archivist_start(&def->records, &server->archivist, err))
        return false;
    *out = STEAL(server);
    return true;
}

void game_server_close(GameServer **handle) {
    AUTO_FREE GameServer *server = STEAL(*handle);
    if (!server)
        return;
    for (int i = 0; i < server->guest_count; i++) {
        if (server->guests[i]->greeted)
            guest_drop(server->guests[i], "closing", "the server is closing");
        server->guests[i]->dropped = true;
    }
    guests_tend(server);
    rooms_close(server);
    archivist_stop(&server->archivist);
    udp_close(&server->port);
    fd_close(&server->listener);
}

AddressText game_server_address(const GameServer *server) {
    return address_text(&server->address);
}

static void accept_guests(GameServer *server) {
    for (int i = 0; i < ARRIVALS_A_TURN; i++) {
        struct sockaddr_in address = {0};
        int fd = accept4(server->listener, &address, &(socklen_t){sizeof address},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0)
            return;
        guest_welcome(server, fd, &address);
    }
}

static void hear(GameServer *server, Guest *guest) {
    AUTO_JSON json_t *message = NULL;
    size_t had_bytes = guest->link.received_bytes;
    Error err;
    if (!link_receive(&guest->link, &message, &err)) {
        guest_drop(guest, "bad_message", err.message);
        return;
    }
    double cost =
        (message != NULL) + (double)(guest->link.received_bytes - had_bytes) / BYTES_A_REQUEST;
    if (!allowance_spend(&guest->requests, REQUEST_RATE, cost, server->now_s))
        guest_drop(guest, "flood", "it sent requests too fast");
    if (!message || guest->dropped)
        return;
    guest->heard_s = server->now_s;
    request_answer(server, guest, message);
}

/* One message from each, going on from where the last turn ran out of time. */
static void hear_guests(GameServer *server, const struct pollfd *polled) {
    for (int left = server->guest_count; left > 0; left--) {
        int i = server->next_to_hear % server->guest_count;
        Guest *guest = server->guests[i];
        server->next_to_hear = i + 1;
        if (guest->dropped || (!polled[i].revents && guest->link.unread_size == 0))
            continue;
        hear(server, guest);
        if (clock_seconds() > server->now_s + LOBBY_S_A_TURN)
            return;
    }
}

/* While the server itself was held up, nobody was pinged, and so nobody's silence counts. */
static void move_clock(GameServer *server) {
    double now_s = clock_seconds(), held_up_s = now_s - server->now_s;
    for (int i = 0; i < server->guest_count && held_up_s > HELD_UP_S; i++) {
        server->guests[i]->heard_s += held_up_s;
        server->guests[i]->played_s += held_up_s;
    }
    server->now_s = now_s;
}

static int patience_ms(const GameServer *server) {
    double wait_ms = IDLE_WAIT_MS, now_s = clock_seconds();
    for (int i = 0; i < server->room_count; i++) {
        const Session *session = server->rooms[i]->session;
        if (session)
            wait_ms = fmin(wait_ms, 1000 * (session->match ? session->tick_s - now_s : TICK_S));
    }
    for (int i = 0; i < server->guest_count; i++)
        if (server->guests[i]->link.unread_size > 0)
            return 0;
    return (int)ceil(fmax(wait_ms, 0));
}

/* Packets are of use only at a tick, so they do not wake it. */
static void take_turn(GameServer *server) {
    struct pollfd polled[1 + MAX_GUESTS];
    int count = server->guest_count;
    for (int i = 0; i < count; i++) {
        const LobbyLink *link = &server->guests[i]->link;
        polled[i] = (struct pollfd){link->fd, POLLIN | (link->unsent.size ? POLLOUT : 0)};
    }
    polled[count] = (struct pollfd){server->listener, POLLIN};
    poll(polled, count + 1, patience_ms(server));
    move_clock(server);
    hear_guests(server, polled);
    if (polled[count].revents)
        accept_guests(server);
    play_port_serve(server);
    rooms_tend(server);
    guests_tend(server);
    enet_host_flush(server->port);
}

void game_server_run(GameServer *server, const volatile sig_atomic_t *stop) {
    while (!*stop)
        take_turn(server);
}
