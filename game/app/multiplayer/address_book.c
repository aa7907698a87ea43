#include "game/app/multiplayer/address_book.h"

#include <errno.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"
#include "game/sim/content.h"

enum { FORMAT_VERSION = 1, MAX_FILE_BYTES = 1 << 20 };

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
    AUTO_FREE char *path = player_path(FILE_NAME);
    AUTO_JSON json_t *json = NULL;
    AUTO(arena_free) Arena arena = {0};
    Stored stored;
    *book = (AddressBook){.unreadable = file_exists(AT_FDCWD, path) || errno != ENOENT};
    if (!book->unreadable)
        return true;
    if (!json_read_file(AT_FDCWD, path, MAX_FILE_BYTES, &json, err))
        return false;
    long long version = json_integer_at(json, "version");
    if (version > FORMAT_VERSION)
        return error_set(err, "%s: its version is %lld, from a newer Kerbside", path, version);
    if (!message_read(&STORED_SCHEMA, json, &stored, &arena, err))
        return error_wrap(err, "%s", path);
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
    AUTO_FREE char *path = player_path(FILE_NAME);
    AUTO_FREE char *folder = path_parent(path);
    AUTO_JSON json_t *json = fields_to_json(&STORED_SCHEMA, &stored, false);
    return book->unreadable || (folder_create(AT_FDCWD, folder, 0700, err) &&
                                json_write_file(AT_FDCWD, path, json, 0600, err));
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
