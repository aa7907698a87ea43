#include "game/net/server/hall.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"

/* Long enough for its last player to start the game again and take their car back. */
#define EMPTY_FOR_S 90.0
#define CHANGES_EVERY_S 0.1
#define PINGS_EVERY_S 2.0

/* Neither a way round the limit on chat, nor a load on the links of those who are playing. */
static const Rate COMINGS_RATE = {0.2, 8}, NEWS_IN_PLAY_RATE = {1, 20};

Room *room_named(const GameServer *server, const char *name) {
    for (int i = 0; i < server->room_count; i++)
        if (text_equal(server->rooms[i]->name, name))
            return server->rooms[i];
    return NULL;
}

static bool room_is_named(const GameServer *server, const char *name) {
    return room_named(server, name) != NULL;
}

Room *room_found(GameServer *server, const GameRequest *request, unsigned founder) {
    Room *room = memory_zeroed(1, sizeof *room);
    *room = (Room){.settings = request->settings, .founder = founder, .occupied_s = server->now_s};
    name_make_unique(room->name, request->name, room_is_named, server);
    text_store(room->password, sizeof room->password, request->password);
    return server->rooms[server->room_count++] = room;
}

static void fit_choice(const GameServer *server, const Room *room, Choice *choice) {
    const GameMode *mode = mode_named(room->settings.mode);
    Error unsuited;
    if (mode_check_choice(mode, server->def.assets, choice, &unsuited))
        return;
    *choice = (Choice){.autopilot = choice->autopilot};
    mode_check_choice(mode, server->def.assets, choice, &unsuited);
}

void room_enter(GameServer *server, Room *room, Guest *guest) {
    room_leave(guest);
    guest->announced = allowance_spend(&guest->comings, COMINGS_RATE, 1, server->now_s);
    if (guest->announced)
        room_announce(room, "%s joined", guest->member.name);
    room->members[room->member_count++] = guest;
    room->changed = true;
    guest->room = room;
    fit_choice(server, room, &guest->member.choice);
}

void room_leave(Guest *guest) {
    Room *room = guest->room;
    if (!room)
        return;
    session_dismiss(guest);
    int kept = 0;
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i] != guest)
            room->members[kept++] = room->members[i];
    room->member_count = kept;
    room->changed = true;
    if (guest->announced)
        room_announce(room, "%s left", guest->member.name);
    guest->room = NULL;
    guest->member.ready = false;
    guest_tell(guest, json_pack("{sn}", "game"));
}

Guest *room_host(const Room *room) {
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->greeted)
            return room->members[i];
    return NULL;
}

void room_tell(const Room *room, json_t *message) {
    /* Packing is the cost of a message, so it is done once for all. */
    AUTO(buffer_free) Buffer bytes = {0};
    if (message)
        lobby_encode(message, &bytes);
    json_decref(message);
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->greeted && !room->members[i]->dropped)
            buffer_append(&room->members[i]->link.unsent, buffer_text(&bytes), bytes.size);
}

void room_announce(const Room *room, const char *format, ...) {
    AUTO(buffer_free) Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    room_tell(room, json_pack("{s{ss ss}}", "said", "from", "", "text", buffer_text(&text)));
}

void room_reset(const GameServer *server, Room *room) {
    room->changed = true;
    for (int i = 0; i < room->member_count; i++) {
        room->members[i]->member.ready = false;
        fit_choice(server, room, &room->members[i]->member.choice);
    }
}

json_t *room_json(const Room *room) {
    Member members[MAX_MEMBERS];
    GameView view = {.settings = room->settings,
                     .members = {members, room->member_count},
                     .locked = room->password[0],
                     .under_way = room->session};
    text_store(view.name, sizeof view.name, room->name);
    for (int i = 0; i < room->member_count; i++) {
        const Guest *guest = room->members[i];
        members[i] = guest->member;
        members[i].host = guest == room_host(room);
        members[i].playing = guest->pass && guest->seat != NO_SEAT;
    }
    return message_from(&GAME_VIEW_SCHEMA, &view);
}

static bool all_are_ready(const Room *room) {
    int ready = 0, present = 0;
    for (int i = 0; i < room->member_count; i++) {
        present += room->members[i]->greeted;
        ready += room->members[i]->member.ready;
    }
    return ready >= room->settings.min_players && (ready == present || ready >= MAX_SEATS);
}

static void tend(GameServer *server, Room *room) {
    if (room->member_count > 0)
        room->occupied_s = server->now_s;
    if (!room->session && all_are_ready(room))
        session_start(server, room);
    if (room->session)
        session_tend(server, room);
    double since_s = server->now_s - room->told_s;
    if (room->changed ? since_s < CHANGES_EVERY_S : room->session || since_s < PINGS_EVERY_S)
        return;
    if (room->session && !allowance_spend(&room->news, NEWS_IN_PLAY_RATE, 1, server->now_s))
        return;
    room->changed = false;
    room->told_s = server->now_s;
    room_tell(room, json_pack("{so}", "game", room_json(room)));
}

static void room_close(Room *room) {
    session_close(room);
    free(room);
}

bool rooms_make_way(GameServer *server) {
    Room **end = server->rooms + server->room_count, **oldest = NULL;
    for (Room **each = server->rooms; each != end; each++)
        if ((*each)->member_count == 0 && !(*each)->session &&
            (!oldest || (*each)->occupied_s < (*oldest)->occupied_s))
            oldest = each;
    if (!oldest)
        return false;
    room_close(*oldest);
    for (; oldest + 1 != end; oldest++)
        oldest[0] = oldest[1];
    server->room_count--;
    return true;
}

void rooms_tend(GameServer *server) {
    int kept = 0;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        tend(server, room);
        if (server->now_s - room->occupied_s > EMPTY_FOR_S)
            room_close(room);
        else
            server->rooms[kept++] = room;
    }
    server->room_count = kept;
}

void rooms_close(GameServer *server) {
    while (server->room_count > 0)
        room_close(server->rooms[--server->room_count]);
}
