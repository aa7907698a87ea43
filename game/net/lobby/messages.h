/* What the lobby's messages hold, with the field tables that check it. Unknown keys are let pass.
 */
#pragma once

#include "common/fields/json.h"
#include "game/net/protocol.h"
#include "game/sim/kart/parts.h"
#include "game/sim/race/setup.h"

/* A client that does not know the novice level could not read a list of games that had it. */
#define LEAST_SHARED_AI AI_EASY

typedef struct {
    char mode[NAME_BYTES], track[NAME_BYTES];
    int32_t laps, cars, ai;
    int32_t min_players; /* it waits for this many before it starts by itself */
} GameSettings;

typedef struct {
    char car[NAME_BYTES];
    KartBuildText kart;
    bool autopilot;
} Choice;

/* For new_game and join. */
typedef struct {
    char name[NET_NAME_BYTES], password[GAME_PASSWORD_BYTES], seat_key[SEAT_KEY_BYTES];
    GameSettings settings;
} GameRequest;

typedef struct {
    char name[NET_NAME_BYTES];
    Choice choice;
    int32_t ping_ms;
    bool ready, host, playing;
} Member;

/* A game as its members see it, and as the list of games has it. */
typedef struct {
    char name[NET_NAME_BYTES];
    GameSettings settings;
    LIST(Member) members;
    bool locked, under_way;
} GameView;

typedef struct {
    LIST(GameView) list;
} GameList;

typedef struct {
    char from[NET_NAME_BYTES]; /* empty from the server itself */
    char text[CHAT_BYTES];
} ChatLine;

typedef struct {
    int32_t position, seat, time_ms, best_lap_ms; /* times are 0 where there is none */
    char name[NET_NAME_BYTES], car[NAME_BYTES];
    bool person, bot;
} Placing;

typedef struct {
    LIST(Placing) standings;
} Results;

/* Leave to come to the play port. */
typedef struct {
    char mode[NAME_BYTES], seat_key[SEAT_KEY_BYTES];
    int32_t seat, pass;
} Admission;

extern const Schema GAME_SETTINGS_SCHEMA, CHOICE_SCHEMA, GAME_REQUEST_SCHEMA, GAME_VIEW_SCHEMA,
    GAME_LIST_SCHEMA, CHAT_LINE_SCHEMA, RESULTS_SCHEMA, ADMISSION_SCHEMA;

/* `arena` is for lists, and may be NULL if the schema has none. */
bool message_read(const Schema *schema, const json_t *json, void *value, Arena *arena, Error *err);
/* With every key, even one that is at its default. */
json_t *message_from(const Schema *schema, const void *value);

/* From 1 to `max_letters` that can be seen, with no control characters. `what` is for the error. */
bool message_check_words(const char *text, int max_letters, const char *what, Error *err);
