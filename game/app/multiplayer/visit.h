/* The player's time on one server, which the Multiplayer screen's pages and its races share.
 * Nothing here waits for the network. */
#pragma once

#include "game/app/multiplayer/address_book.h"
#include "game/app/multiplayer/hosting.h"
#include "game/app/shell/app.h"
#include "game/net/client/join_errand.h"

/* Play ends a moment before the lobby says why. */
#define EXPLANATION_S 3.0

typedef struct {
    App *app;
    AddressBook book;
    Hosting hosting;
    char *invitation; /* NULL unless the player is hosting */
    Lobby *lobby;     /* NULL between servers */
    char address[ADDRESS_BYTES];
    bool remembered;
    double listed_s;

    GameRequest last_request; /* to go back to that game after the connection is lost */
    JoinErrand errand;
    Task *ticket;
    bool ticket_given;
    char typed_chat[MAX_CHAT_LETTERS + 1];
} Visit;

void visit_open(Visit *visit, App *app);
void visit_close(Visit *visit);
/* Once a frame, whichever screen is on top. */
void visit_update(Visit *visit);

void visit_connect(Visit *visit, const char *address);
void visit_host(Visit *visit, const char *port, bool for_others);
/* To the same server, and to the game that the player was in. */
void visit_reconnect(Visit *visit);
/* It also stops hosting. */
void visit_disconnect(Visit *visit);

/* Joins that game, or founds it. */
void visit_enter(Visit *visit, const GameRequest *request, bool founding);
/* For a new admission: keeps its key, and fetches a ticket if the player shares their results. */
void visit_take_seat(Visit *visit);
void visit_save_book(Visit *visit);
