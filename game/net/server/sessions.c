#include "game/net/server/hall.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/hash.h"
#include "common/text.h"

/* A hitch or a slow start is no reason to call a person's race the AI's. */
enum { MOST_UNDRIVEN_TICKS = 5 * TICKS_PER_SECOND };
/* All games share one thread, and a game runs on for a while after its last player has gone. */
enum { MOST_UNDER_WAY_AN_ADDRESS = 6 };

#define LOADING_PATIENCE_S 45.0
/* After a longer stall the game slows down, since nobody's inputs would be there for the rush. */
#define MOST_OWED_S 0.1

static uint32_t random_number(void) {
    uint32_t number;
    random_bytes(&number, sizeof number);
    return number;
}

static void give_seat(Session *session, Guest *guest, int seat) {
    uint8_t key[SEAT_KEY_BYTES / 2];
    random_bytes(key, sizeof key);
    hex_encode(key, sizeof key, guest->seat_key);
    session->seats[seat] = (Reservation){0};
    text_store(session->seats[seat].key, SEAT_KEY_BYTES, guest->seat_key);
}

static void *prepare(void *argument) {
    Session *session = argument;
    session->game = session->mode->prepare(session->assets, session->setup, &session->problem);
    session->prepared = true;
    return NULL;
}

static bool may_start_another(const GameServer *server, in_addr_t address) {
    int count = 0;
    for (int i = 0; i < server->room_count; i++)
        count += server->rooms[i]->session && server->rooms[i]->session->starter == address;
    return count < MOST_UNDER_WAY_AN_ADDRESS;
}

static in_addr_t first_ready_address(const Room *room) {
    Guest *const *member = room->members;
    while (!(*member)->member.ready)
        member++;
    return (*member)->address.sin_addr.s_addr;
}

void session_start(GameServer *server, Room *room) {
    in_addr_t starter = first_ready_address(room);
    if (!may_start_another(server, starter)) {
        room_reset(server, room);
        room_announce(room, "The game cannot start while %d from the same address are under way",
                      MOST_UNDER_WAY_AN_ADDRESS);
        return;
    }
    Entrant entrants[MAX_SEATS];
    Guest *guests[MAX_SEATS];
    int count = 0;
    for (int i = 0; i < room->member_count && count < MAX_SEATS; i++) {
        Guest *guest = guests[count] = room->members[i];
        if (guest->member.ready)
            entrants[count++] = (Entrant){guest->member.name, &guest->member.choice};
    }
    AUTO_FREE Session *session = memory_zeroed(1, sizeof *session);
    session->mode = mode_named(room->settings.mode);
    session->assets = server->def.assets;
    session->starter = starter;
    session->began_s = server->now_s;
    session->setup = session->mode->arrange(session->assets, &room->settings,
                                            (int)(random_number() % MAX_SEED), entrants, count);
    for (int i = 0; i < count; i++)
        give_seat(session, guests[i], entrants[i].seat);
    room_reset(server, room);
    if (pthread_create(&session->thread, NULL, prepare, session) != 0) {
        json_decref(session->setup);
        room_announce(room, "The server is too busy to start the game");
        return;
    }
    room->session = STEAL(session);
}

static Guest *holder_of(const Room *room, int seat) {
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->pass && room->members[i]->seat == seat)
            return room->members[i];
    return NULL;
}

/* A connection that has died may not have been noticed yet, and gives way. A live one does not. */
static int reclaim_seat(const Room *room, const Guest *guest) {
    const Session *session = room->session;
    for (int seat = 0; seat < MAX_SEATS && guest->seat_key[0]; seat++) {
        if (!text_equal(session->seats[seat].key, guest->seat_key) ||
            match_seat_is_driven(session->match, seat))
            continue;
        Guest *holder = holder_of(room, seat);
        if (holder) {
            session_dismiss(holder);
            guest_drop(holder, "replaced", "another connection has taken your car back");
        }
        return seat;
    }
    return NO_SEAT;
}

void session_admit(Room *room, Guest *guest) {
    Session *session = room->session;
    if (!session || !session->match || !guest->greeted)
        return;
    session_dismiss(guest);
    guest->seat = reclaim_seat(room, guest);
    if (session->mode->join) {
        Entrant entrant = {guest->member.name, &guest->member.choice, guest->seat};
        guest->seat = session->mode->join(session->game, &entrant);
        if (guest->seat != entrant.seat)
            give_seat(session, guest, guest->seat);
    }
    guest->pass = (int32_t)(random_number() | 1);
    room->changed = true;
    Admission admission = {.seat = guest->seat, .pass = guest->pass};
    text_store(admission.mode, sizeof admission.mode, session->mode->name);
    if (guest->seat != NO_SEAT) {
        text_store(admission.seat_key, SEAT_KEY_BYTES, guest->seat_key);
        session->seats[guest->seat].autopilot |= guest->member.choice.autopilot;
        /* One who comes back may have turned sharing off since, and otherwise gives another. */
        session->seats[guest->seat].ticket[0] = '\0';
    }
    json_t *admit = message_from(&ADMISSION_SCHEMA, &admission);
    json_object_set(admit, "setup", session->setup);
    guest_tell(guest, json_pack("{so}", "admit", admit));
}

static void hang_up(Guest *guest) {
    if (guest->peer) {
        guest->peer->data = NULL;
        enet_peer_disconnect_now(STEAL(guest->peer), 0);
    }
    match_dismiss(guest->room->session->match, &guest->attendee);
    guest->pass = 0;
    guest->room->changed = true;
}

void session_dismiss(Guest *guest) {
    if (!guest->pass)
        return;
    Session *session = guest->room->session;
    hang_up(guest);
    if (guest->seat != NO_SEAT && session->mode->leave)
        session->mode->leave(session->game, guest->seat);
}

static void free_session(Room *room) {
    json_decref(room->session->setup);
    memory_release(&room->session);
    room->changed = true;
}

void session_close(Room *room) {
    Session *session = room->session;
    if (!session)
        return;
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->pass)
            hang_up(room->members[i]);
    if (!session->match)
        pthread_join(session->thread, NULL);
    if (!session->match && session->game)
        session->mode->close(session->game);
    match_free(&session->match);
    free_session(room);
}

void sessions_return_ticket(GameServer *server, const Guest *guest) {
    for (int i = 0; i < server->room_count; i++) {
        Session *session = server->rooms[i]->session;
        for (int seat = 0; session && seat < MAX_SEATS; seat++)
            if (text_equal(session->seats[seat].key, guest->seat_key))
                session->seats[seat].ticket[0] = '\0';
    }
}

static void open_match(const GameServer *server, Room *room) {
    Session *session = room->session;
    pthread_join(session->thread, NULL);
    if (!session->game) {
        room_announce(room, "The game could not start: %.600s", session->problem.message);
        free_session(room);
        return;
    }
    session->match = match_new(session->mode, session->game);
    session->tick_s = server->now_s;
    /* Those who were ready have seats, and come before any who might drop into them. */
    for (int i = 0; i < room->member_count; i++)
        if (reclaim_seat(room, room->members[i]) != NO_SEAT)
            session_admit(room, room->members[i]);
    for (int i = 0; i < room->member_count; i++)
        if (!room->members[i]->pass)
            session_admit(room, room->members[i]);
    fprintf(stderr, "%s: started a %s on %s\n", room->name, session->mode->name,
            room->settings.track);
}

static bool all_have_loaded(const Room *room) {
    for (int i = 0; i < room->member_count; i++) {
        const Guest *guest = room->members[i];
        if (guest->pass && guest->seat != NO_SEAT &&
            !match_seat_is_driven(room->session->match, guest->seat))
            return false;
    }
    return true;
}

/* Marks those that were not a person's own work, and returns the rows that are to be posted. */
static json_t *note_drivers(const Session *session, json_t *standings) {
    json_t *posted = json_array(), *row;
    size_t i;
    json_array_foreach (standings, i, row) {
        int number = (int)json_integer_value(json_object_get(row, "seat"));
        const Reservation *seat = &session->seats[number];
        bool bot =
            seat->autopilot || match_ticks_undriven(session->match, number) > MOST_UNDRIVEN_TICKS;
        json_object_set_new(row, "bot", json_boolean(bot));
        if (seat->ticket[0])
            json_array_append_new(posted,
                                  json_pack("{ss sO sO sO sO sb}", "ticket", seat->ticket, "place",
                                            json_object_get(row, "position"), "car",
                                            json_object_get(row, "car"), "time_ms",
                                            json_object_get(row, "time_ms"), "best_lap_ms",
                                            json_object_get(row, "best_lap_ms"), "bot", bot));
    }
    return posted;
}

static bool conclude(GameServer *server, Room *room) {
    Session *session = room->session;
    Buffer log = {0};
    json_t *results = session->mode->conclude ? session->mode->conclude(session->game, &log) : NULL;
    if (!results)
        return false;
    json_t *standings = json_object_get(results, "standings");
    AUTO_JSON json_t *report = json_pack(
        "{sO sO sO si so}", "track", json_object_get(results, "track"), "mode",
        json_object_get(results, "mode"), "laps", json_object_get(results, "laps"), "entrants",
        (int)json_array_size(standings), "results", note_drivers(session, standings));
    archivist_file(server->archivist, log, report);
    fprintf(stderr, "%s: finished, with the state hash %s\n", room->name,
            json_text_at(results, "state_hash", ""));
    room_announce(room, "%s won the race", json_text_at(json_array_get(standings, 0), "name", ""));
    room_tell(room, json_pack("{so}", "results", results));
    session_close(room);
    return true;
}

void session_tend(GameServer *server, Room *room) {
    Session *session = room->session;
    if (!session->match) {
        if (session->prepared)
            open_match(server, room);
        return;
    }
    if (session->mode->is_deserted && session->mode->is_deserted(session->game)) {
        session_close(room);
        return;
    }
    if (session->mode->is_worn_out && session->mode->is_worn_out(session->game)) {
        room_announce(room, "The game has run for as long as it can. Get ready to start it again");
        session_close(room);
        return;
    }
    if (!match_is_running(session->match) &&
        (all_have_loaded(room) || server->now_s - session->began_s > LOADING_PATIENCE_S))
        match_start(session->match);
    session->tick_s = fmax(session->tick_s, server->now_s - MOST_OWED_S);
    while (session->tick_s <= server->now_s) {
        session->tick_s += TICK_S;
        match_tick(session->match);
        if (conclude(server, room))
            return;
    }
}
