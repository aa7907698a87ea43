/* multiplayer.json: the player's name, and the servers that they have been to. */
#pragma once

#include "game/net/lobby/address.h"
#include "game/net/lobby/messages.h"

enum { MAX_KNOWN_SERVERS = 8 };

typedef struct {
    char address[ADDRESS_BYTES];
    char seat_key[SEAT_KEY_BYTES]; /* of their last race there, to take its car back */
} KnownServer;

typedef struct {
    char name[NET_NAME_BYTES];
    KnownServer servers[MAX_KNOWN_SERVERS]; /* the latest first */
    int count;
    bool unreadable; /* so the file is left as it is */
} AddressBook;

/* With no file it is empty, as it is on failure. */
bool address_book_load(AddressBook *book, Error *err);
bool address_book_save(const AddressBook *book, Error *err);

/* Brings it to the front, or adds it there. */
KnownServer *address_book_visit(AddressBook *book, const char *address);
void address_book_forget(AddressBook *book, int index);
