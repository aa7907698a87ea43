#include "game/net/lobby/messages.h"

#include <string.h>

#include "common/text.h"
#include "game/sim/race/setup.h"

#define TEXT(Struct, member) FIELD(Struct, member, FIELD_TEXT)
#define FLAG(Struct, member) FIELD(Struct, member, FIELD_BOOL)
#define COUNT(Struct, member, most) FIELD(Struct, member, FIELD_INT, .max = (most))

static const Field SETTINGS_FIELDS[] = {
    FIELD(GameSettings, mode, FIELD_TEXT, .fallback_text = "race"),
    TEXT(GameSettings, track),
    FIELD(GameSettings, laps, FIELD_INT, .min = 1, .max = MAX_LAPS, .fallback = {3}),
    FIELD(GameSettings, cars, FIELD_INT, .min = 1, .max = MAX_SEATS, .fallback = {MAX_SEATS}),
    FIELD(GameSettings, ai, FIELD_ENUM, .fallback = {AI_MEDIUM}, .names = AI_LEVEL_NAMES),
    FIELD(GameSettings, min_players, FIELD_INT, .min = 1, .max = MAX_SEATS, .fallback = {1}),
    {0},
};
const Schema GAME_SETTINGS_SCHEMA = {"settings", sizeof(GameSettings), SETTINGS_FIELDS};

static const Field CHOICE_FIELDS[] = {
    TEXT(Choice, car),
    TEXT(Choice, kart),
    FLAG(Choice, autopilot),
    {0},
};
const Schema CHOICE_SCHEMA = {"choice", sizeof(Choice), CHOICE_FIELDS};

static const Field REQUEST_FIELDS[] = {
    FIELD(GameRequest, name, FIELD_TEXT, .required = true),
    TEXT(GameRequest, password),
    TEXT(GameRequest, seat_key),
    FIELD(GameRequest, settings, FIELD_STRUCT, .schema = &GAME_SETTINGS_SCHEMA),
    {0},
};
const Schema GAME_REQUEST_SCHEMA = {"game request", sizeof(GameRequest), REQUEST_FIELDS};

static const Field MEMBER_FIELDS[] = {
    TEXT(Member, name),
    FIELD(Member, choice, FIELD_STRUCT, .schema = &CHOICE_SCHEMA),
    COUNT(Member, ping_ms, 1e9),
    FLAG(Member, ready),
    FLAG(Member, host),
    FLAG(Member, playing),
    {0},
};
static const Schema MEMBER_SCHEMA = {"member", sizeof(Member), MEMBER_FIELDS};

static const Field VIEW_FIELDS[] = {
    FIELD(GameView, name, FIELD_TEXT, .required = true),
    FIELD(GameView, settings, FIELD_STRUCT, .schema = &GAME_SETTINGS_SCHEMA),
    FIELD(GameView, members, FIELD_LIST, .max = MAX_MEMBERS,
          .item = ITEM_STRUCT(Member, MEMBER_SCHEMA)),
    FLAG(GameView, locked),
    FLAG(GameView, under_way),
    {0},
};
const Schema GAME_VIEW_SCHEMA = {"game", sizeof(GameView), VIEW_FIELDS};

static const Field LIST_FIELDS[] = {
    FIELD(GameList, list, FIELD_LIST, .max = MAX_GAMES,
          .item = ITEM_STRUCT(GameView, GAME_VIEW_SCHEMA)),
    {0},
};
const Schema GAME_LIST_SCHEMA = {"list of games", sizeof(GameList), LIST_FIELDS};

static const Field CHAT_FIELDS[] = {TEXT(ChatLine, from), TEXT(ChatLine, text), {0}};
const Schema CHAT_LINE_SCHEMA = {"chat", sizeof(ChatLine), CHAT_FIELDS};

static const Field PLACING_FIELDS[] = {
    COUNT(Placing, position, MAX_SEATS),
    COUNT(Placing, seat, MAX_SEATS - 1),
    COUNT(Placing, time_ms, 1e9),
    COUNT(Placing, best_lap_ms, 1e9),
    TEXT(Placing, name),
    TEXT(Placing, car),
    FLAG(Placing, person),
    FLAG(Placing, bot),
    {0},
};
static const Schema PLACING_SCHEMA = {"placing", sizeof(Placing), PLACING_FIELDS};

static const Field RESULTS_FIELDS[] = {
    FIELD(Results, standings, FIELD_LIST, .min = 1, .max = MAX_SEATS, .required = true,
          .item = ITEM_STRUCT(Placing, PLACING_SCHEMA)),
    {0},
};
const Schema RESULTS_SCHEMA = {"results", sizeof(Results), RESULTS_FIELDS};

static const Field ADMISSION_FIELDS[] = {
    FIELD(Admission, mode, FIELD_TEXT, .required = true),
    TEXT(Admission, seat_key),
    FIELD(Admission, seat, FIELD_INT, .min = NO_SEAT, .max = MAX_SEATS - 1, .required = true),
    FIELD(Admission, pass, FIELD_INT, .required = true),
    {0},
};
const Schema ADMISSION_SCHEMA = {"admission", sizeof(Admission), ADMISSION_FIELDS};

bool message_read(const Schema *schema, const json_t *json, void *value, Arena *arena, Error *err) {
    return fields_from_json(schema, json, value, &(JsonLoader){arena, .allow_unknown_keys = true},
                            err);
}

static json_t *field_in_full(const Field *field, const void *slot) {
    if (field->type == FIELD_STRUCT)
        return message_from(field->schema, slot);
    if (field->type != FIELD_LIST)
        return field_to_json(field, slot, false);
    json_t *array = json_array();
    AnyList list = field_elements(field, slot);
    for (int i = 0; i < list.count; i++)
        json_array_append_new(array,
                              field_in_full(field->item, list.items + i * field->item->size));
    return array;
}

json_t *message_from(const Schema *schema, const void *value) {
    json_t *json = json_object();
    for (const Field *field = schema->fields; field->key; field++)
        json_object_set_new(json, field->key,
                            field_in_full(field, (const char *)value + field->offset));
    return json;
}

bool message_check_words(const char *text, int max_letters, const char *what, Error *err) {
    AUTO_FREE char *printable = text_copy(text);
    text_make_printable(printable);
    int letters = 0;
    for (const char *byte = text; *byte; byte++)
        letters += (*byte & 0xc0) != 0x80;
    if (strspn(text, " ") == strlen(text) || letters > max_letters)
        return error_set(err, "%s must have 1 to %d letters", what, max_letters);
    return text_equal(printable, text) || error_set(err, "%s has a control character", what);
}
