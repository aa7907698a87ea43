#include "game/app/multiplayer/address_book.h"

#include <string.h>

#include "common/text.h"
#include "game/app/player_file.h"

enum { FORMAT_VERSION = 1 };

static const char FILE_NAME[] = "multiplayer.json";

typedef struct {
    int32_t version;
    char name[NET_NAME_BYTES];
    LIST(KnownServer) servers;
} Stored;

static const Field SERVER_FIELDS[] = {
    FIELD(KnownServer, address, FIELD_TEXT, .required = true),
    FIELD(KnownServer, seat_key, FIELD_TEXT),
    {0},
};
static const Schema SERVER_SCHEMA = {"server", sizeof(KnownServer), SERVER_FIELDS};

static const Field STORED_FIELDS[] = {
    FIELD(Stored, version, FIELD_INT, .min = 1, .max = FORMAT_VERSION, .required = true),
    FIELD(Stored, name, FIELD_TEXT),
    FIELD(Stored, servers, FIELD_LIST, .max = MAX_KNOWN_SERVERS,
          .item = ITEM_STRUCT(KnownServer, SERVER_SCHEMA)),
    {0},
};
static const Schema STORED_SCHEMA = {"address book", sizeof(Stored), STORED_FIELDS};

bool address_book_load(AddressBook *book, Error *err) {
    AUTO(arena_free) Arena arena = {0};
    Stored stored = {0};
    *book = (AddressBook){.unreadable = true};
    if (!player_file_load(FILE_NAME, FORMAT_VERSION, &STORED_SCHEMA, &stored, &arena, err))
        return false;
    *book = (AddressBook){.count = stored.servers.count};
    text_store(book->name, sizeof book->name, stored.name);
    for (int i = 0; i < book->count; i++)
        book->servers[i] = stored.servers.items[i];
    return true;
}

bool address_book_save(const AddressBook *book, Error *err) {
    AddressBook copy = *book;
    Stored stored = {FORMAT_VERSION, .servers = {copy.servers, copy.count}};
    text_store(stored.name, sizeof stored.name, book->name);
    AUTO_JSON json_t *json = fields_to_json(&STORED_SCHEMA, &stored, false);
    return book->unreadable || player_file_write(FILE_NAME, json, 0600, err);
}

KnownServer *address_book_visit(AddressBook *book, const char *address) {
    KnownServer server = {0};
    text_store(server.address, sizeof server.address, address);
    for (int i = book->count - 1; i >= 0; i--) {
        if (!text_equal(book->servers[i].address, server.address))
            continue;
        server = book->servers[i];
        address_book_forget(book, i);
    }
    book->count += book->count < MAX_KNOWN_SERVERS;
    memmove(book->servers + 1, book->servers, (book->count - 1) * sizeof server);
    book->servers[0] = server;
    return book->servers;
}

void address_book_forget(AddressBook *book, int index) {
    book->count--;
    memmove(book->servers + index, book->servers + index + 1,
            (book->count - index) * sizeof *book->servers);
}
