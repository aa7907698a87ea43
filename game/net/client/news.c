#include "game/net/client/news.h"

#include <string.h>

#include "common/text.h"
#include "common/unused.h"

static void store_printable(char *text, size_t capacity, const char *given) {
    text_store(text, capacity, given);
    text_make_printable(text);
}

static bool take_hello(Lobby *lobby, json_t *value, UNUSED Error *err) {
    lobby->state = LOBBY_OPEN;
    lobby->posts_results = json_is_true(json_object_get(value, "posts_results"));
    store_printable(lobby->name, sizeof lobby->name, json_text_at(value, "name", ""));
    json_decref(lobby->places);
    lobby->places = json_incref(json_object_get(value, "tracks"));
    return true;
}

static bool take_username(Lobby *lobby, json_t *value, UNUSED Error *err) {
    store_printable(lobby->name, sizeof lobby->name, json_string_value(value) ?: "");
    return true;
}

static bool take_ping(Lobby *lobby, json_t *value, UNUSED Error *err) {
    json_int_t last_ms = json_integer_value(json_object_get(value, "last_ms"));
    lobby->ping_ms = last_ms >= 0 && last_ms < 100000 ? (int)last_ms : 0;
    /* The wait for the game's next frame is no part of the network's delay. */
    lobby_ask(lobby, "pong",
              json_pack("{sI si}", "id", json_integer_value(json_object_get(value, "id")),
                        "held_ms", link_quiet_ms(&lobby->link)));
    return true;
}

static void clean_game(GameView *game) {
    text_make_printable(game->name);
    text_make_printable(game->settings.mode);
    text_make_printable(game->settings.track);
    for (int i = 0; i < game->members.count; i++) {
        text_make_printable(game->members.items[i].name);
        text_make_printable(game->members.items[i].choice.car);
    }
}

/* Leaves `kept` and its arena as they were if it fails. */
static bool replace(const Schema *schema, const json_t *json, void *kept, Arena *arena,
                    Error *err) {
    AUTO(arena_free) Arena fresh = {0};
    AUTO_FREE void *value = memory_zeroed(1, schema->size);
    if (!message_read(schema, json, value, &fresh, err))
        return false;
    Arena old = *arena;
    *arena = fresh;
    fresh = old;
    memcpy(kept, value, schema->size);
    return true;
}

static bool take_list(Lobby *lobby, json_t *value, Error *err) {
    AUTO_JSON json_t *whole = json_pack("{sO}", "list", value);
    if (!replace(&GAME_LIST_SCHEMA, whole, &lobby->games, &lobby->games_arena, err))
        return false;
    for (int i = 0; i < lobby->games.list.count; i++)
        clean_game(&lobby->games.list.items[i]);
    return lobby->listed = true;
}

static bool take_game(Lobby *lobby, json_t *value, Error *err) {
    if (json_is_null(value))
        lobby->game = (GameView){0};
    else if (!replace(&GAME_VIEW_SCHEMA, value, &lobby->game, &lobby->game_arena, err))
        return false;
    clean_game(&lobby->game);
    return true;
}

static bool take_chat(Lobby *lobby, json_t *value, Error *err) {
    ChatLine line;
    if (!message_read(&CHAT_LINE_SCHEMA, value, &line, NULL, err))
        return false;
    text_make_printable(line.from);
    text_make_printable(line.text);
    lobby->chat[lobby->chat_count++ % KEPT_CHAT_LINES] = line;
    return true;
}

static bool take_admission(Lobby *lobby, json_t *value, Error *err) {
    Admission admission;
    if (!message_read(&ADMISSION_SCHEMA, value, &admission, NULL, err))
        return false;
    text_make_printable(admission.mode);
    text_make_printable(admission.seat_key);
    lobby->admission = admission;
    json_decref(lobby->setup);
    lobby->setup = json_incref(json_object_get(value, "setup"));
    json_decref(STEAL(lobby->results_json));
    return true;
}

static bool take_results(Lobby *lobby, json_t *value, Error *err) {
    if (!replace(&RESULTS_SCHEMA, value, &lobby->results, &lobby->results_arena, err))
        return false;
    for (int i = 0; i < lobby->results.standings.count; i++)
        text_make_printable(lobby->results.standings.items[i].name);
    json_decref(STEAL(lobby->setup));
    json_decref(lobby->results_json);
    lobby->results_json = json_incref(value);
    return true;
}

static const struct {
    const char *key;
    bool (*take)(Lobby *lobby, json_t *value, Error *err);
} NEWS[] = {
    {"hello", take_hello},     {"username", take_username}, {"ping", take_ping},
    {"list", take_list},       {"game", take_game},         {"said", take_chat},
    {"admit", take_admission}, {"results", take_results},
};

bool news_take(Lobby *lobby, const json_t *message, Error *err) {
    const char *error = json_text_at(message, "error", NULL);
    const char *code = json_text_at(message, "code", "");
    if (error && json_is_true(json_object_get(message, "dropped"))) {
        store_printable(lobby->ending_code, sizeof lobby->ending_code, code);
        return error_set(err, "%s", error);
    }
    if (error) {
        store_printable(lobby->refusal_code, sizeof lobby->refusal_code, code);
        store_printable(lobby->refusal.message, sizeof lobby->refusal.message, error);
    }
    for (size_t i = 0; i < COUNT_OF(NEWS); i++) {
        json_t *value = json_object_get(message, NEWS[i].key);
        if (value && !NEWS[i].take(lobby, value, err))
            return error_wrap(err, "the server's \"%s\" makes no sense", NEWS[i].key);
    }
    return true;
}
