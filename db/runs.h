/* Reading and moderating runs.
 *
 * A run as JSON is {id, status, reason, message, time_ms, player, received_ms, board, rules, track,
 * title, mode, laps, car, car_title, car_hash, splits, bot, flagged, hidden, archived, has_ghost,
 * pending_until_ms}, with null for what is not known. */
#pragma once

#include <jansson.h>

#include "common/buffer.h"
#include "db/db.h"

typedef struct {
    int64_t id; /* 0 if the product has no such run */
    int64_t account, board;
    bool verified;
    bool visible; /* verified, and neither hidden, held nor by a banned account */
} RunFacts;

RunFacts db_run_facts(DbConnection *connection, int64_t product, int64_t run);

/* Adds `rank`, which is null unless this is its player's best on the board. */
json_t *db_run(DbConnection *connection, int64_t product, int64_t id);

/* Newest first. Unless `everything`, only the visible ones. */
json_t *db_runs_of(DbConnection *connection, int64_t account, bool everything, int64_t limit,
                   int64_t offset);

/* These append, and give false if there is none. */
bool db_run_replay(DbConnection *connection, int64_t run, Buffer *out);
bool db_run_ghost_gzip(DbConnection *connection, int64_t run, Buffer *out);

/* Showing a run also clears its flag. */
void db_run_set_hidden(DbConnection *connection, int64_t run, bool hidden);

/* For moderators: [{run, player, board, time_ms, reference_ms, flags, review, received_ms}].
 * Flagged runs come oldest first, hidden ones newest first. A banned player's are in neither. */
json_t *db_flagged_runs(DbConnection *connection, int64_t product, int64_t limit, int64_t offset);
json_t *db_hidden_runs(DbConnection *connection, int64_t product, int64_t limit, int64_t offset);
/* Newest first: [{run, player, received_ms, reason, retryable, message}]. */
json_t *db_rejected_runs(DbConnection *connection, int64_t product, int64_t limit, int64_t offset);
