/* The public views of boards and players, which the JSON routes send and the pages show.
 * Each gives a new object. */
#pragma once

#include "db/accounts.h"
#include "db/standings.h"

/* {KEY: rows, total, offset, limit, around_rank} */
json_t *view_standings(DbConnection *db, const StandingsQuery *query, const char *key);

/* Adds `players`, `record` and `cars` to a board from db/boards.h. */
void view_complete_board(DbConnection *db, int64_t product, json_t *board);

/* {name, created_ms, rank, points, players, bot, bests} */
json_t *view_player(DbConnection *db, int64_t product, const Account *account);
