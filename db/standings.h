/* Reading the boards and the scoreboard. A rank is a position, so no two players share one. */
#pragma once

#include <jansson.h>

#include "db/ladder.h"

enum { MAX_FRIENDS = 100 };

typedef struct {
    LadderDef ladder;
    int64_t limit, offset;
    int64_t around; /* an account to centre on, in place of the offset, if it is on the list */
    bool friends_only;
    int friend_count;
    int64_t friends[MAX_FRIENDS + 1];
} StandingsQuery;

typedef struct {
    /* The caller's to release. On a board: [{rank, player, car, car_title, time_ms, run,
     * received_ms, bot, flagged}]. On the scoreboard: [{rank, player, points, boards, bot}].
     * Among friends, `rank` counts only them and `overall_rank` everyone. */
    json_t *rows;
    int64_t total, offset;
    int64_t around_rank; /* 0 if that account is not on the list */
} Standings;

Standings db_standings(DbConnection *connection, const StandingsQuery *query);

/* The account's row alone, or NULL. */
json_t *db_standing_of(DbConnection *connection, const LadderDef *def, int64_t account);

/* An account's best on each board, current boards first: [{board, track, title, mode, laps, rules,
 * archived, rank, players, points, record_ms, car, car_title, time_ms, run, received_ms, bot}]. */
json_t *db_personal_bests(DbConnection *connection, int64_t product, int64_t account);

/* Each record that a board has had, oldest first: [{run, player, car, time_ms, received_ms, bot}].
 */
json_t *db_progression(DbConnection *connection, int64_t board);
