/* A player's connection to a server's lobby, and all that it has been told. Nothing here waits. */
#pragma once

#include "game/net/lobby/address.h"
#include "game/net/lobby/link.h"
#include "game/net/lobby/messages.h"
#include "game/sim/race/setup.h"

enum { KEPT_CHAT_LINES = 64 };

typedef enum { LOBBY_LOOKING_UP, LOBBY_CONNECTING, LOBBY_OPEN, LOBBY_CLOSED } LobbyState;

/* Every text in it is fit to print. */
typedef struct {
    LobbyState state;
    Error ending;          /* why it closed */
    char ending_code[32];  /* the server's word for that, such as "update"; or empty */
    Error refusal;         /* of the last request; whoever shows it clears it */
    char refusal_code[32]; /* such as "password" */
    struct sockaddr_in address;
    char name[NET_NAME_BYTES]; /* the player's, as the server has it */
    bool posts_results;
    json_t *places; /* the names of the tracks on offer, by mode */
    int ping_ms;

    GameList games;
    bool listed;
    GameView game; /* its name is empty outside one */
    ChatLine chat[KEPT_CHAT_LINES];
    unsigned chat_count; /* ever; the last is at (chat_count - 1) % KEPT_CHAT_LINES */

    Admission admission;
    json_t *setup; /* with an admission that has not been taken up */
    Results results;
    json_t *results_json; /* NULL until the game has ended */

    /* The rest is its own. */
    LobbyLink link;
    struct Lookup *lookup;
    Id rules;
    double heard_s;
    Arena games_arena, game_arena, results_arena;
} Lobby;

Lobby *lobby_open(const char *address, const char *name, Id rules);
void lobby_close(Lobby **handle);

/* Sends what is waiting, and takes in what has come. */
void lobby_update(Lobby *lobby);
/* Sends {verb: value}, and takes the value, which may be NULL. */
void lobby_ask(Lobby *lobby, const char *verb, json_t *value);

/* The player's own row of the game, or NULL. */
const Member *lobby_own_member(const Lobby *lobby);
