/* Boards and cars, as verifiers describe them. */
#pragma once

#include <jansson.h>

#include "db/db.h"

/* Takes in the checked output of `VERIFIER boards --json`. With `current`, these become the
 * product's boards and the rest are archived; without, unknown ones are added to the archive. */
void db_boards_learn(DbConnection *connection, int64_t product, const json_t *description,
                     bool current, int64_t now_ms);

/* All of these give 0 for what is unknown. Without `rules`: the current board, else the latest. */
int64_t db_board_find(DbConnection *connection, int64_t product, const char *track,
                      const char *mode, int64_t laps, const char *rules);
int64_t db_board_named(DbConnection *connection, int64_t product, const char *name,
                       const char *rules);
int64_t db_board_reference_ms(DbConnection *connection, int64_t board);
/* Without `hash`: the tuning that is eligible on the board, else its latest. */
int64_t db_board_car(DbConnection *connection, int64_t board, const char *name, const char *hash);

/* {id, board, track, title, mode, laps, rules, reference_ms, length_m, archived, opened_ms,
 * closed_ms}. The lists have the current boards first, in their verifier's order. */
json_t *db_board(DbConnection *connection, int64_t board);
json_t *db_boards(DbConnection *connection, int64_t product, bool archived);
json_t *db_boards_of_track(DbConnection *connection, int64_t product, const char *track);

/* {outline, gates} */
json_t *db_board_map(DbConnection *connection, int64_t board);
/* [{name, title, hash, archived}] */
json_t *db_board_cars(DbConnection *connection, int64_t board);
