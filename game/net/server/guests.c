#include "game/net/server/hall.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"

#define PING_EVERY_S 2.0
/* One who has not said hello is never pinged, and may be a person at a terminal. */
#define UNGREETED_PATIENCE 10

static bool player_is_named(const GameServer *server, const char *name) {
    for (int i = 0; i < server->guest_count; i++)
        if (!server->guests[i]->dropped && text_equal(server->guests[i]->member.name, name))
            return true;
    return false;
}

void name_make_unique(char name[NET_NAME_BYTES], const char *wish,
                      bool (*is_taken)(const GameServer *server, const char *name),
                      const GameServer *server) {
    enum { SUFFIX_BYTES = 4 };
    text_store(name, NET_NAME_BYTES, wish);
    int length = (int)strnlen(wish, NET_NAME_BYTES - 1 - SUFFIX_BYTES);
    while ((wish[length] & 0xc0) == 0x80)
        length--;
    for (int number = 2; is_taken(server, name); number++) {
        AUTO_FREE char *numbered = text_format("%.*s_%d", length, wish, number);
        text_store(name, NET_NAME_BYTES, numbered);
    }
}

void guest_rename(GameServer *server, Guest *guest, const char *wish) {
    char name[NET_NAME_BYTES];
    guest->member.name[0] = '\0';
    name_make_unique(name, wish, player_is_named, server);
    text_store(guest->member.name, NET_NAME_BYTES, name);
    if (guest->room)
        guest->room->changed = true;
}

Allowance *guest_guesses(GameServer *server, const Guest *guest) {
    in_addr_t address = guest->address.sin_addr.s_addr;
    Guesser *stalest = server->guessers;
    for (Guesser *each = server->guessers; each != server->guessers + WATCHED_ADDRESSES; each++) {
        if (each->address == address)
            return &each->guesses;
        if (each->guesses.at_s < stalest->guesses.at_s)
            stalest = each;
    }
    *stalest = (Guesser){address};
    return &stalest->guesses;
}

static json_t *farewell(const char *code, const char *reason) {
    return json_pack("{ss ss sb}", "error", reason, "code", code, "dropped", true);
}

static bool has_room_for(const GameServer *server, const struct sockaddr_in *address) {
    int from_there = 0;
    for (int i = 0; i < server->guest_count; i++)
        from_there += server->guests[i]->address.sin_addr.s_addr == address->sin_addr.s_addr;
    return server->guest_count < MAX_GUESTS && from_there < MAX_GUESTS_AN_ADDRESS;
}

void guest_welcome(GameServer *server, int fd, const struct sockaddr_in *address) {
    LobbyLink link = link_open(fd, MAX_REQUEST_BYTES);
    /* With no word, since it has not said hello. */
    if (!has_room_for(server, address)) {
        link_close(&link);
        return;
    }
    Guest *guest = memory_zeroed(1, sizeof *guest);
    *guest = (Guest){link, *address, ++server->guests_ever, .heard_s = server->now_s};
    guest_rename(server, guest, "Player");
    server->guests[server->guest_count++] = guest;
}

void guest_tell(Guest *guest, json_t *message) {
    if (guest->greeted && !guest->dropped)
        link_send(&guest->link, message);
    else
        json_decref(message);
}

static void note_drop(Guest *guest, const char *reason) {
    guest->dropped = true;
    fprintf(stderr, "dropped %s (%s): %s\n", guest->member.name, address_text(&guest->address).text,
            reason);
}

void guest_drop(Guest *guest, const char *code, const char *reason) {
    if (guest->dropped)
        return;
    AUTO_FREE char *printable = text_copy(reason);
    text_make_printable(printable);
    link_send(&guest->link, farewell(code, printable));
    note_drop(guest, printable);
}

static void watch_for_silence(const GameServer *server, Guest *guest) {
    double limit_s = server->def.silence_s;
    bool expected = guest->greeted || guest->link.decoder.begun;
    bool silent = server->now_s - guest->heard_s > limit_s * (expected ? 1 : UNGREETED_PATIENCE) ||
                  (guest->attendee && server->now_s - guest->played_s > limit_s);
    if (!silent || guest->dropped)
        return;
    AUTO_FREE char *reason = text_format("the server heard nothing for %g seconds", limit_s);
    if (expected)
        guest_drop(guest, "silent", reason);
    else
        note_drop(guest, "it was idle");
}

static void ping(const GameServer *server, Guest *guest) {
    double every_s = fmin(PING_EVERY_S, server->def.silence_s / 4);
    /* The second follows at once, to tell what the first measured. */
    bool due = server->now_s - guest->pinged_s > every_s || guest->ping_id < 2;
    if (!guest->greeted || guest->awaits_pong || !due)
        return;
    guest->pinged_s = server->now_s;
    guest->awaits_pong = true;
    guest_tell(guest, json_pack("{s{si si}}", "ping", "id", ++guest->ping_id, "last_ms",
                                guest->member.ping_ms));
}

void guests_tend(GameServer *server) {
    int kept = 0;
    for (int i = 0; i < server->guest_count; i++) {
        Guest *guest = server->guests[i];
        Error err;
        watch_for_silence(server, guest);
        ping(server, guest);
        if (!link_flush(&guest->link, &err))
            guest_drop(guest, "slow", err.message);
        if (!guest->dropped && !guest->link.closed) {
            server->guests[kept++] = guest;
            continue;
        }
        room_leave(guest);
        link_close(&guest->link);
        free(guest);
    }
    server->guest_count = kept;
}
