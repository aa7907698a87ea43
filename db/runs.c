#include "db/runs.h"

#include "db/ranking.h"
#include "db/rows.h"
#include "db/sql.h"
#include "db/standings.h"

#define IS_HIDDEN "(r.review IN ('held', 'hidden') OR a.banned)"
#define FROM_RUNS                                                                                  \
    " FROM runs r CROSS JOIN accounts a ON a.id = r.account"                                       \
    " CROSS JOIN identities i ON i.account = r.account LEFT JOIN boards b ON b.id = r.board"

#define SELECT_RUNS                                                                                \
    "SELECT r.id, r.status, r.reason, r.message, r.time_ms, i.name AS player, r.received_ms,"      \
    " b.name AS board, b.rules, r.track, coalesce(b.title, r.track) AS title, r.mode, r.laps,"     \
    " c.name AS car, c.title AS car_title, c.hash AS car_hash, r.splits AS 'splits:json',"         \
    " r.bot AS 'bot:bool', r.review IN ('flagged', 'held') AS 'flagged:bool',"                     \
    " " IS_HIDDEN " AS 'hidden:bool',"                                                             \
    " (b.closed_ms IS NOT NULL OR NOT bc.eligible) AS 'archived:bool',"                            \
    " EXISTS (SELECT 1 FROM ghosts WHERE run = r.id) AS 'has_ghost:bool',"                         \
    " (SELECT nullif(parked_until_ms, 0) FROM queue WHERE run = r.id) AS "                         \
    "pending_until_ms" FROM_RUNS " LEFT JOIN cars c ON c.id = r.car"                               \
    " LEFT JOIN board_cars bc ON bc.board = r.board AND bc.car = r.car"

#define SELECT_IN_REVIEW                                                                           \
    "SELECT r.id AS run, i.name AS player, b.name AS board, r.time_ms, b.reference_ms,"            \
    " r.flags AS 'flags:json', r.review, r.received_ms" FROM_RUNS                                  \
    " WHERE r.product = ?1 AND r.review <> 'none'"

RunFacts db_run_facts(DbConnection *connection, int64_t product, int64_t run) {
    AUTO(query_end)
    Query query = sql_query(connection,
                            "SELECT r.account, r.board, r.status = 'verified', " IS_HIDDEN FROM_RUNS
                            " WHERE r.product = ?1 AND r.id = ?2",
                            product, run);
    if (!query_next(&query))
        return (RunFacts){0};
    bool verified = query_integer(&query, 2);
    return (RunFacts){run, query_integer(&query, 0), query_integer(&query, 1), verified,
                      verified && !query_integer(&query, 3)};
}

json_t *db_run(DbConnection *connection, int64_t product, int64_t id) {
    RunFacts facts = db_run_facts(connection, product, id);
    json_t *run = facts.id ? sql_object(connection, SELECT_RUNS " WHERE r.id = ?1", id) : NULL;
    AUTO_JSON json_t *best =
        facts.board ? db_standing_of(connection, &(LadderDef){product, facts.board}, facts.account)
                    : NULL;
    bool is_best = best && row_integer(best, "run") == id;
    json_object_set(run, "rank", is_best ? json_object_get(best, "rank") : json_null());
    return run;
}

json_t *db_runs_of(DbConnection *connection, int64_t account, bool everything, int64_t limit,
                   int64_t offset) {
    return sql_objects(connection,
                       SELECT_RUNS " WHERE r.account = ?1"
                                   " AND (?2 OR r.status = 'verified' AND NOT " IS_HIDDEN ")"
                                   " ORDER BY r.id DESC LIMIT ?3 OFFSET ?4",
                       account, everything, limit, offset);
}

static bool append_blob(Query query, Buffer *out) {
    bool found = query_next(&query);
    if (found) {
        SqlBlob blob = query_blob(&query, 0);
        buffer_append(out, blob.bytes, blob.size);
    }
    query_end(&query);
    return found;
}

bool db_run_replay(DbConnection *connection, int64_t run, Buffer *out) {
    return append_blob(sql_query(connection, "SELECT bytes FROM replays WHERE run = ?1", run), out);
}

bool db_run_ghost_gzip(DbConnection *connection, int64_t run, Buffer *out) {
    return append_blob(sql_query(connection, "SELECT gzip FROM ghosts WHERE run = ?1", run), out);
}

void db_run_set_hidden(DbConnection *connection, int64_t run, bool hidden) {
    int64_t account =
        sql_integer(connection, "UPDATE runs SET review = ?2 WHERE id = ?1 RETURNING account", run,
                    hidden ? "hidden" : "approved");
    ranking_redo_account(connection, account);
}

json_t *db_flagged_runs(DbConnection *connection, int64_t product, int64_t limit, int64_t offset) {
    return sql_objects(connection,
                       SELECT_IN_REVIEW " AND r.review IN ('flagged', 'held') AND NOT a.banned"
                                        " ORDER BY r.id LIMIT ?2 OFFSET ?3",
                       product, limit, offset);
}

json_t *db_hidden_runs(DbConnection *connection, int64_t product, int64_t limit, int64_t offset) {
    return sql_objects(connection,
                       SELECT_IN_REVIEW " AND r.review = 'hidden' AND NOT a.banned"
                                        " ORDER BY r.id DESC LIMIT ?2 OFFSET ?3",
                       product, limit, offset);
}

json_t *db_rejected_runs(DbConnection *connection, int64_t product, int64_t limit, int64_t offset) {
    return sql_objects(connection,
                       "SELECT r.id AS run, i.name AS player, r.received_ms, r.reason,"
                       " EXISTS (SELECT 1 FROM replays WHERE run = r.id) AS 'retryable:bool',"
                       " r.message" FROM_RUNS " WHERE r.product = ?1 AND r.status = 'rejected'"
                       " ORDER BY r.id DESC LIMIT ?2 OFFSET ?3",
                       product, limit, offset);
}
