#include "game/net/client/lobby.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/net/client/news.h"

/* A server that floods cannot hold up a frame. */
enum { MESSAGES_AN_UPDATE = 32 };

#define SILENCE_S 30.0

/* A look-up cannot be cancelled, so it belongs to whichever of its two threads lets go last. */
typedef struct Lookup {
    atomic_int holders;
    atomic_bool done;
    char text[ADDRESS_BYTES];
    bool found;
    struct sockaddr_in address;
    Error problem;
} Lookup;

static void let_go(Lookup *lookup) {
    if (lookup && atomic_fetch_sub(&lookup->holders, 1) == 1)
        free(lookup);
}

static void *look_up(void *argument) {
    Lookup *lookup = argument;
    lookup->found = address_resolve(lookup->text, &lookup->address, &lookup->problem);
    lookup->done = true;
    let_go(lookup);
    return NULL;
}

Lobby *lobby_open(const char *address, const char *name, Id rules) {
    Lobby *lobby = memory_zeroed(1, sizeof *lobby);
    lobby->link.fd = -1;
    lobby->rules = rules;
    lobby->heard_s = clock_seconds();
    text_store(lobby->name, sizeof lobby->name, name);
    text_make_printable(lobby->name);
    lobby->lookup = memory_zeroed(1, sizeof(Lookup));
    lobby->lookup->holders = 2;
    text_store(lobby->lookup->text, ADDRESS_BYTES, address);
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, lobby->lookup) == 0)
        pthread_detach(thread);
    else
        look_up(lobby->lookup);
    return lobby;
}

void lobby_close(Lobby **handle) {
    AUTO_FREE Lobby *lobby = STEAL(*handle);
    if (!lobby)
        return;
    let_go(lobby->lookup);
    link_close(&lobby->link);
    json_decref(lobby->places);
    json_decref(lobby->setup);
    json_decref(lobby->results_json);
    arena_free(&lobby->games_arena);
    arena_free(&lobby->game_arena);
    arena_free(&lobby->results_arena);
}

void lobby_ask(Lobby *lobby, const char *verb, json_t *value) {
    AUTO_JSON json_t *message = json_pack("{so?}", verb, value);
    if (lobby->link.fd >= 0)
        link_send(&lobby->link, STEAL(message));
}

static bool dial(Lobby *lobby, Error *err) {
    const Lookup *lookup = lobby->lookup;
    if (!lookup->found)
        return error_set(err, "%s", lookup->problem.message);
    lobby->address = lookup->address;
    lobby->state = LOBBY_CONNECTING;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    lobby->link = link_open(fd, MAX_REPLY_BYTES);
    if (fd < 0 || (connect(fd, &lobby->address, sizeof lobby->address) < 0 && errno != EINPROGRESS))
        return error_set(err, "connecting to %s: %m", lookup->text);
    lobby_ask(lobby, "hello",
              json_pack("{si ss ss}", "protocol", NET_PROTOCOL, "rules", lobby->rules.hex, "name",
                        lobby->name));
    return true;
}

static bool check_connection(const Lobby *lobby, Error *err) {
    int fault = 0;
    getsockopt(lobby->link.fd, SOL_SOCKET, SO_ERROR, &fault, &(socklen_t){sizeof fault});
    errno = fault;
    return fault == 0 || error_set(err, "connecting to %s: %m", lobby->lookup->text);
}

static bool converse(Lobby *lobby, Error *err) {
    if (lobby->state == LOBBY_CONNECTING) {
        if (poll(&(struct pollfd){lobby->link.fd, POLLOUT}, 1, 0) == 0)
            return true;
        if (lobby->link.received_bytes == 0 && !check_connection(lobby, err))
            return false;
    }
    for (int i = 0; i < MESSAGES_AN_UPDATE; i++) {
        AUTO_JSON json_t *message = NULL;
        if (!link_receive(&lobby->link, &message, err))
            return error_wrap(err, "that is no Kerbside server");
        if (!message)
            break;
        lobby->heard_s = clock_seconds();
        if (!news_take(lobby, message, err))
            return false;
    }
    if (lobby->link.closed)
        return error_set(err, "the connection to the server was lost");
    return link_flush(&lobby->link, err);
}

static bool move_on(Lobby *lobby, Error *err) {
    if (lobby->state == LOBBY_LOOKING_UP && lobby->lookup->done && !dial(lobby, err))
        return false;
    if (lobby->state != LOBBY_LOOKING_UP && !converse(lobby, err))
        return false;
    return clock_seconds() - lobby->heard_s < SILENCE_S ||
           error_set(err, "%s has not answered for %.0f seconds", lobby->lookup->text, SILENCE_S);
}

void lobby_update(Lobby *lobby) {
    if (lobby->state == LOBBY_CLOSED || move_on(lobby, &lobby->ending))
        return;
    text_make_printable(lobby->ending.message);
    lobby->state = LOBBY_CLOSED;
    link_close(&lobby->link);
}

const Member *lobby_own_member(const Lobby *lobby) {
    for (int i = 0; i < lobby->game.members.count; i++)
        if (text_equal(lobby->game.members.items[i].name, lobby->name))
            return &lobby->game.members.items[i];
    return NULL;
}
