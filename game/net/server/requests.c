#include "game/net/server/hall.h"

#include <openssl/crypto.h>

#include "common/text.h"

enum { MAX_IDS = 1000, IDS_A_REQUEST = 100, MAX_WRONG_PASSWORDS = 8, MAX_EMPTY_GAMES_EACH = 16 };

static const Rate CHAT_RATE = {1, 8}, GUESS_RATE = {0.1, 32};

/* Letting someone into a game under way sends its whole set-up, and may park a car for them. */
#define ADMISSION_COST 10

typedef struct {
    GameServer *server;
    Guest *guest;
    json_t *value;
    json_t *answer;   /* NULL for none */
    const char *code; /* of a refusal */
    bool ends;        /* the refusal is the last that the guest hears */
    Error why;
} Request;

#define refuse(request, refusal_code, ...)                                                         \
    ((request)->code = (refusal_code), error_set(&(request)->why, __VA_ARGS__))

static bool list_games(Request *request) {
    request->answer = json_array();
    for (int i = 0; i < request->server->room_count; i++)
        json_array_append_new(request->answer, json_string(request->server->rooms[i]->name));
    return true;
}

static bool describe_games(Request *request) {
    request->answer = json_array();
    for (int i = 0; i < request->server->room_count; i++)
        json_array_append_new(request->answer, room_json(request->server->rooms[i]));
    return true;
}

static bool list_players(Request *request) {
    request->answer = json_array();
    for (int i = 0; i < request->server->guest_count; i++) {
        const Guest *guest = request->server->guests[i];
        if (!guest->dropped && !guest->link.closed)
            json_array_append_new(request->answer, json_string(guest->member.name));
    }
    return true;
}

static bool take_name(Request *request, const json_t *name) {
    if (json_is_null(name))
        return true;
    if (!message_check_words(json_string_value(name) ?: "", MAX_NAME_LETTERS, "a name",
                             &request->why))
        return false;
    guest_rename(request->server, request->guest, json_string_value(name));
    return true;
}

static bool username(Request *request) {
    return take_name(request, request->value) &&
           (request->answer = json_string(request->guest->member.name));
}

/* Stepping by a number that shares no factor with their count visits every id before any twice. */
static json_t *next_id(GameServer *server) {
    enum { LETTERS = 4, ID_COUNT = 36 * 36 * 36 * 36, STRIDE = 1038103 };
    uint64_t number = ++server->ids_ever;
    char id[16] = "";
    uint64_t mixed = number * STRIDE % ID_COUNT + number / ID_COUNT * ID_COUNT;
    for (int i = 0; i < LETTERS || mixed > 0; i++, mixed /= 36)
        id[i] = "abcdefghijklmnopqrstuvwxyz0123456789"[mixed % 36];
    return json_string(id);
}

static bool hand_out_ids(Request *request) {
    json_int_t count = json_integer_value(request->value);
    if (!json_is_integer(request->value) || count < 0 || count > MAX_IDS)
        return error_set(&request->why, "expected a number from 0 to %d", MAX_IDS);
    request->guest->requests.used += (double)count / IDS_A_REQUEST;
    request->answer = json_array();
    while (count--)
        json_array_append_new(request->answer, next_id(request->server));
    return true;
}

/* A name alone, or an object that has one. */
static bool read_game_request(Request *request, GameRequest *out) {
    AUTO_JSON json_t *json = json_is_object(request->value)
                                 ? json_incref(request->value)
                                 : json_pack("{sO}", "name", request->value);
    return message_read(&GAME_REQUEST_SCHEMA, json, out, NULL, &request->why);
}

static void enter(const Request *request, Room *room, const GameRequest *wish) {
    if (wish->seat_key[0])
        text_store(request->guest->seat_key, SEAT_KEY_BYTES, wish->seat_key);
    room_enter(request->server, room, request->guest);
    request->guest->requests.used += room->session ? ADMISSION_COST : 0;
    session_admit(room, request->guest);
}

static bool new_game(Request *request) {
    GameServer *server = request->server;
    GameRequest wish;
    if (!read_game_request(request, &wish) ||
        !message_check_words(wish.name, MAX_NAME_LETTERS, "a game's name", &request->why) ||
        !mode_check_settings(server->def.assets, &wish.settings, &request->why))
        return false;
    int left_empty = 0;
    for (int i = 0; i < server->room_count; i++)
        left_empty +=
            server->rooms[i]->founder == request->guest->id && server->rooms[i]->member_count == 0;
    if (left_empty >= MAX_EMPTY_GAMES_EACH ||
        (server->room_count >= server->def.max_games && !rooms_make_way(server)))
        return refuse(request, "full", "the server has no room for another game");
    Room *room = room_found(server, &wish, request->guest->id);
    if (request->guest->greeted)
        enter(request, room, &wish);
    request->answer = json_string(room->name);
    return true;
}

static bool check_password(Request *request, const Room *room, const GameRequest *wish) {
    char given[GAME_PASSWORD_BYTES] = "";
    text_store(given, sizeof given, wish->password);
    if (!room->password[0])
        return true;
    if (!given[0])
        return refuse(request, "password", "\"%s\" needs a password", room->name);
    /* Past the limit even the right one is refused, or the guessing could go on. */
    Allowance *guesses = guest_guesses(request->server, request->guest);
    if (!allowance_spend(guesses, GUESS_RATE, 1, request->server->now_s))
        return refuse(request, "too_fast",
                      "too many wrong passwords have come from your address; wait a minute");
    if (CRYPTO_memcmp(given, room->password, sizeof given) == 0) {
        guesses->used--;
        return true;
    }
    request->ends = ++request->guest->wrong_passwords >= MAX_WRONG_PASSWORDS;
    return refuse(request, "password", "that is not the password of \"%s\"", room->name);
}

static bool join(Request *request) {
    GameRequest wish;
    if (!read_game_request(request, &wish))
        return false;
    Room *room = room_named(request->server, wish.name);
    if (!room)
        return refuse(request, "no_such_game", "there is no game \"%s\"", wish.name);
    if (room != request->guest->room) {
        if (!check_password(request, room, &wish))
            return false;
        if (room->member_count == MAX_MEMBERS)
            return refuse(request, "full", "\"%s\" is full", room->name);
        enter(request, room, &wish);
    }
    request->answer = json_string(room->name);
    return true;
}

static json_t *tracks_on_offer(const Assets *assets) {
    json_t *by_mode = json_object();
    for (const GameMode *const *mode = GAME_MODES; *mode; mode++) {
        AssetList places = assets_of_kind(assets, (*mode)->place_kind);
        json_t *names = json_array();
        for (int i = 0; i < places.count; i++)
            if (i == 0 || !text_equal(places.items[i]->name, places.items[i - 1]->name))
                json_array_append_new(names, json_string(places.items[i]->name));
        json_object_set_new(by_mode, (*mode)->name, names);
    }
    return by_mode;
}

static bool hello(Request *request) {
    const GameServer *server = request->server;
    json_int_t protocol = json_integer_value(json_object_get(request->value, "protocol"));
    const char *rules = json_text_at(request->value, "rules", "none");
    if (protocol != NET_PROTOCOL || !text_equal(rules, server->rules.hex)) {
        request->ends = true;
        return refuse(
            request, "update",
            "this server runs another version of Kerbside (protocol %d, rules %s). Update "
            "the game; if it is up to date, the server needs updating",
            NET_PROTOCOL, server->rules.hex);
    }
    if (!take_name(request, json_object_get(request->value, "name") ?: json_null())) {
        request->ends = true;
        return false;
    }
    request->guest->greeted = true;
    request->answer =
        json_pack("{si ss ss sb so}", "protocol", NET_PROTOCOL, "rules", server->rules.hex, "name",
                  request->guest->member.name, "posts_results", server->def.records.url != NULL,
                  "tracks", tracks_on_offer(server->def.assets));
    return true;
}

static bool pong(Request *request) {
    Guest *guest = request->guest;
    if (!guest->awaits_pong ||
        json_integer_value(json_object_get(request->value, "id")) != guest->ping_id)
        return true;
    double held_ms = fmax(json_number_value(json_object_get(request->value, "held_ms")), 0);
    guest->member.ping_ms =
        (int32_t)fmax(1000 * (request->server->now_s - guest->pinged_s) - held_ms, 1);
    guest->awaits_pong = false;
    return true;
}

static bool leave(Request *request) {
    room_leave(request->guest);
    return true;
}

static bool check_not_under_way(Request *request) {
    return !request->guest->room->session || refuse(request, "under_way", "the game is under way");
}

static bool change_settings(Request *request) {
    Room *room = request->guest->room;
    GameSettings settings;
    if (!check_not_under_way(request) ||
        !message_read(&GAME_SETTINGS_SCHEMA, request->value, &settings, NULL, &request->why) ||
        !mode_check_settings(request->server->def.assets, &settings, &request->why))
        return false;
    room->settings = settings;
    room_reset(request->server, room);
    return true;
}

static bool choose(Request *request) {
    Room *room = request->guest->room;
    Choice choice;
    if (!message_read(&CHOICE_SCHEMA, request->value, &choice, NULL, &request->why) ||
        !mode_check_choice(mode_named(room->settings.mode), request->server->def.assets, &choice,
                           &request->why))
        return false;
    request->guest->member.choice = choice;
    room->changed |= !room->session;
    if (room->session && request->guest->pass && request->guest->seat != NO_SEAT)
        room->session->seats[request->guest->seat].autopilot |= choice.autopilot;
    return true;
}

static bool ready(Request *request) {
    if (!check_not_under_way(request))
        return false;
    request->guest->member.ready = json_is_true(request->value);
    return request->guest->room->changed = true;
}

static bool start(Request *request) {
    if (!check_not_under_way(request))
        return false;
    request->guest->member.ready = true;
    session_start(request->server, request->guest->room);
    return true;
}

static bool play(Request *request) {
    Guest *guest = request->guest;
    if (!guest->room->session)
        return refuse(request, "not_under_way", "the game has not started");
    if (json_is_false(request->value))
        session_dismiss(guest);
    else
        session_admit(guest->room, guest);
    return true;
}

static bool say(Request *request) {
    Guest *guest = request->guest;
    const char *text = json_string_value(request->value) ?: "";
    if (!message_check_words(text, MAX_CHAT_LETTERS, "a line of chat", &request->why))
        return false;
    if (!allowance_spend(&guest->chat, CHAT_RATE, 1, request->server->now_s))
        return refuse(request, "too_fast", "you are chatting too fast; wait a moment");
    room_tell(guest->room,
              json_pack("{s{ss ss}}", "said", "from", guest->member.name, "text", text));
    return true;
}

/* With null it is taken back. One that comes too late, or from a spectator, is of no use. */
static bool take_ticket(Request *request) {
    const Guest *guest = request->guest;
    if (json_string_length(request->value) >= TICKET_BYTES)
        return error_set(&request->why, "a ticket has fewer than %d bytes", TICKET_BYTES);
    if (json_is_null(request->value))
        sessions_return_ticket(request->server, guest);
    else if (guest->pass && guest->seat != NO_SEAT)
        text_store(guest->room->session->seats[guest->seat].ticket, TICKET_BYTES,
                   json_string_value(request->value) ?: "");
    return true;
}

/* Each needs all that those before it do. */
typedef enum { ANYONE, GREETED, IN_A_GAME, THE_HOST } Standing;

static const struct {
    const char *verb;
    bool (*handle)(Request *request);
    Standing needs;
    double cost; /* beyond the 1 of any message */
} VERBS[] = {
    {"games", list_games},
    {"new_game", new_game},
    {"join", join},
    {"players", list_players},
    {"username", username},
    {"ids", hand_out_ids},
    {"list", describe_games, .cost = 10},
    {"hello", hello},
    {"pong", pong, GREETED},
    {"leave", leave, GREETED},
    {"ticket", take_ticket, GREETED},
    {"choose", choose, IN_A_GAME},
    {"ready", ready, IN_A_GAME},
    {"play", play, IN_A_GAME, .cost = ADMISSION_COST},
    {"say", say, IN_A_GAME},
    {"settings", change_settings, THE_HOST},
    {"start", start, THE_HOST},
};

static bool carry_out(Request *request, const char *verb) {
    Guest *guest = request->guest;
    size_t i = 0;
    while (i < COUNT_OF(VERBS) && !text_equal(VERBS[i].verb, verb))
        i++;
    if (i == COUNT_OF(VERBS))
        return refuse(request, "unknown", "there is no request \"%.40s\"", verb);
    guest->requests.used += VERBS[i].cost;
    if (VERBS[i].needs >= GREETED && !guest->greeted)
        return refuse(request, "no_hello", "\"%s\" needs a hello first", verb);
    if (VERBS[i].needs >= IN_A_GAME && !guest->room)
        return refuse(request, "no_game", "\"%s\" is for one who has joined a game", verb);
    if (VERBS[i].needs >= THE_HOST && room_host(guest->room) != guest)
        return refuse(request, "not_host", "only the game's host can do that");
    return VERBS[i].handle(request);
}

void request_answer(GameServer *server, Guest *guest, json_t *message) {
    AUTO_JSON json_t *reply = json_object();
    const char *verb;
    json_t *value;
    if (json_object_size(message) == 0)
        json_object_set_new(message, "", json_null());
    json_object_foreach (message, verb, value) {
        Request request = {server, guest, value, .code = "invalid"};
        if (carry_out(&request, verb)) {
            if (request.answer)
                json_object_set_new(reply, verb, request.answer);
            continue;
        }
        if (request.ends) {
            guest_drop(guest, request.code, request.why.message);
            return;
        }
        text_make_printable(request.why.message);
        json_object_update_new(
            reply, json_pack("{ss ss}", "error", request.why.message, "code", request.code));
        break;
    }
    if (json_object_size(reply))
        link_send(&guest->link, STEAL(reply));
}
