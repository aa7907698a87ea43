/* The server's state, which its files share: server.c runs the sockets, guests.c and rooms.c keep
 * who is where, requests.c answers the lobby, sessions.c runs each room's game, and play_port.c
 * carries its packets. */
#pragma once

#include <pthread.h>

#include "game/net/lobby/link.h"
#include "game/net/server/allowance.h"
#include "game/net/server/match.h"
#include "game/net/server/server.h"
#include "game/net/wire/udp.h"

typedef struct Room Room;

enum { MAX_GUESTS_AN_ADDRESS = 64, WATCHED_ADDRESSES = 256 };

/* Wrong passwords count against an address, since a new connection costs nothing. */
typedef struct {
    in_addr_t address;
    Allowance guesses;
} Guesser;

typedef struct {
    LobbyLink link;
    struct sockaddr_in address;
    unsigned id;
    Member member;
    bool greeted; /* it has sent a hello, and may be told things unasked */
    bool dropped; /* it goes at the end of this turn */
    double heard_s, pinged_s;
    int ping_id, wrong_passwords;
    bool awaits_pong;
    bool announced; /* its room was told that it came, and will be told that it has gone */
    Allowance requests, chat, comings, packets;
    Room *room;
    char seat_key[SEAT_KEY_BYTES];

    /* From its admission to a game under way until it leaves that. */
    int32_t pass; /* 0 for none */
    int seat;
    ENetPeer *peer;
    Attendee *attendee;
    double played_s;
} Guest;

typedef struct {
    char key[SEAT_KEY_BYTES]; /* empty if nobody has had it */
    char ticket[TICKET_BYTES];
    bool autopilot;
} Reservation;

/* A room's game, from its start to its results. */
typedef struct {
    const GameMode *mode;
    const Assets *assets;
    json_t *setup;
    Reservation seats[MAX_SEATS];
    in_addr_t starter; /* the address of the first who was ready */
    double began_s;
    double tick_s; /* when the next is due */

    pthread_t thread;
    atomic_bool prepared; /* until then the next two are the thread's */
    void *game;
    Error problem;
    Match *match; /* NULL until the thread has been joined */
} Session;

struct Room {
    char name[NET_NAME_BYTES], password[GAME_PASSWORD_BYTES];
    GameSettings settings;
    unsigned founder;
    Guest *members[MAX_MEMBERS]; /* in the order that they came */
    int member_count;
    double occupied_s, told_s;
    bool changed; /* since its members were last told */
    Allowance news;
    Session *session;
};

struct GameServer {
    GameServerDef def;
    Id rules;
    struct sockaddr_in address;
    int listener;
    ENetHost *port;
    Archivist *archivist;
    double now_s;
    Guest *guests[MAX_GUESTS];
    int guest_count, next_to_hear;
    Guesser guessers[WATCHED_ADDRESSES];
    unsigned guests_ever, ids_ever;
    Room *rooms[MAX_GAMES];
    int room_count;
};

/* guests.c */

void guest_welcome(GameServer *server, int fd, const struct sockaddr_in *address);
/* Takes the message, and sends it only to one who has said hello. */
void guest_tell(Guest *guest, json_t *message);
/* `code` is for programs, and the reason for people. */
void guest_drop(Guest *guest, const char *code, const char *reason);
void guest_rename(GameServer *server, Guest *guest, const char *wish);
/* What its address has left of wrong passwords. */
Allowance *guest_guesses(GameServer *server, const Guest *guest);
/* Pings them, drops the silent, sends what is waiting, and frees those who have gone. */
void guests_tend(GameServer *server);

/* The wish, or the first of wish_2, wish_3 and so on that is free. */
void name_make_unique(char name[NET_NAME_BYTES], const char *wish,
                      bool (*is_taken)(const GameServer *server, const char *name),
                      const GameServer *server);

/* rooms.c */

Room *room_named(const GameServer *server, const char *name);
Room *room_found(GameServer *server, const GameRequest *request, unsigned founder);
/* Closes the game that has been empty longest, of those not under way. False if there is none. */
bool rooms_make_way(GameServer *server);
void room_enter(GameServer *server, Room *room, Guest *guest);
void room_leave(Guest *guest);
/* The first to come of those who have said hello, or NULL. */
Guest *room_host(const Room *room);
/* Takes the message. */
void room_tell(const Room *room, json_t *message);
void room_announce(const Room *room, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Nobody is ready any more, and each has a car that suits the mode. */
void room_reset(const GameServer *server, Room *room);
json_t *room_json(const Room *room);
/* Starts and runs their games, tells their members of changes, and closes the long empty. */
void rooms_tend(GameServer *server);
void rooms_close(GameServer *server);

/* sessions.c */

/* With those who are ready, of whom there must be one. The others watch. */
void session_start(GameServer *server, Room *room);
void session_tend(GameServer *server, Room *room);
void session_close(Room *room);
/* To the seat that their key opens, to a new one if the mode has any, or to watch. */
void session_admit(Room *room, Guest *guest);
void session_dismiss(Guest *guest);
/* From the seat that their key opens, even if they have left it or its game. */
void sessions_return_ticket(GameServer *server, const Guest *guest);

/* requests.c */

void request_answer(GameServer *server, Guest *guest, json_t *message);

/* play_port.c */

void play_port_serve(GameServer *server);
