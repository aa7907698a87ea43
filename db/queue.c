#include "db/queue.h"

#include "db/postgres/claims.h"
#include "db/ranking.h"
#include "db/rows.h"
#include "db/sql.h"

static const char DUPLICATE_MESSAGE[] = "Another account posted the same inputs first.";

static void enqueue(DbConnection *connection, int64_t run, int64_t account) {
    sql_run(connection,
            "INSERT INTO queue (run, account, turn) SELECT ?1, ?2, coalesce(max(turn), 0) FROM"
            " (SELECT min(turn) AS turn FROM queue WHERE parked_until_ms = 0"
            " UNION ALL SELECT max(turn) + 1 FROM queue WHERE account = ?2) turns",
            run, account);
}

Receipt db_queue_submit(DbConnection *connection, const Submission *submission) {
    SqlBlob hash = {&submission->replay_hash, sizeof submission->replay_hash};
    /* A plus sign keeps a column's index out of the plan. */
    int64_t run =
        sql_integer(connection, "SELECT id FROM runs WHERE replay_hash = ?1 AND +account = ?2",
                    hash, submission->account);
    if (run)
        return (Receipt){RECEIPT_REPEATED, run};
    if (sql_integer(connection,
                    "SELECT 1 FROM runs WHERE replay_hash = ?1 AND product = ?2"
                    " AND status <> 'rejected'",
                    hash, submission->product))
        return (Receipt){RECEIPT_ANOTHERS};
    if (submission->max_pending &&
        sql_integer(connection, "SELECT count(*) FROM queue WHERE account = ?1",
                    submission->account) >= submission->max_pending)
        return (Receipt){RECEIPT_QUEUE_FULL};
    run =
        sql_integer(connection,
                    "INSERT INTO runs (product, account, replay_hash, received_ms) VALUES"
                    " (?1, ?2, ?3, coalesce((SELECT CASE WHEN received_ms > ?4 THEN received_ms END"
                    " FROM runs ORDER BY id DESC LIMIT 1), ?4)) RETURNING id",
                    submission->product, submission->account, hash, submission->now_ms);
    sql_run(connection, "INSERT INTO replays VALUES (?1, ?2)", run,
            ((SqlBlob){submission->replay, submission->replay_size}));
    enqueue(connection, run, submission->account);
    return (Receipt){RECEIPT_NEW, run};
}

/* Fills `runs` with what is due, in order, and gives the count. Nothing is claimed: a run stays
 * queued until its verdict is committed, so one that a crash interrupts is simply done again. */
static int list_due(DbConnection *connection, int64_t now_ms, QueuedRun *runs, int capacity) {
    AUTO(query_end)
    Query query =
        sql_query(connection,
                  "SELECT id, product, received_ms FROM queue CROSS JOIN runs ON id = run"
                  " WHERE parked_until_ms <= ?1 ORDER BY parked_until_ms, turn, run LIMIT ?2",
                  now_ms, capacity);
    int count = 0;
    while (query_next(&query))
        runs[count++] = (QueuedRun){query_integer(&query, 0), query_integer(&query, 1),
                                    query_integer(&query, 2)};
    return count;
}

static bool is_among(int64_t run, const int64_t *runs, int count) {
    for (int i = 0; i < count; i++)
        if (runs[i] == run)
            return true;
    return false;
}

bool db_queue_take(Db *db, int64_t now_ms, const int64_t *in_hand, int count, QueuedRun *out,
                   Error *err) {
    if (db_is_shared(db))
        return claims_take(db, now_ms, in_hand, count, out, err);
    AUTO_FREE QueuedRun *due = memory_zeroed(count + 1, sizeof *due);
    int due_count = list_due(db_read(db), now_ms, due, count + 1);
    *out = (QueuedRun){0};
    for (int i = 0; i < due_count && !out->run; i++)
        if (!is_among(due[i].run, in_hand, count))
            *out = due[i];
    return db_read_end(db, err);
}

int64_t db_queue_oldest_ms(DbConnection *connection) {
    return sql_integer(connection, "SELECT received_ms FROM runs WHERE id ="
                                   " (SELECT min(run) FROM queue WHERE parked_until_ms = 0)");
}

int64_t db_queue_length(DbConnection *connection) {
    return sql_integer(connection, "SELECT count(*) FROM queue");
}

void db_queue_park(DbConnection *connection, int64_t run, int64_t until_ms, const char *message) {
    if (sql_run(connection,
                "UPDATE queue SET parked_until_ms = ?2, claimed_by = NULL WHERE run = ?1", run,
                until_ms))
        sql_run(connection, "UPDATE runs SET message = ?2 WHERE id = ?1", run, message);
}

void db_queue_unpark(DbConnection *connection) {
    sql_run(connection, "UPDATE queue SET parked_until_ms = 0 WHERE parked_until_ms > 0");
}

static bool dequeue(DbConnection *connection, int64_t run) {
    return sql_run(connection, "DELETE FROM queue WHERE run = ?1", run);
}

static void mark_rejected(DbConnection *connection, int64_t run, const char *reason,
                          const char *message, bool keep_replay) {
    sql_run(connection,
            "UPDATE runs SET status = 'rejected', reason = ?2, message = ?3, board = NULL,"
            " time_ms = NULL, splits = NULL, input_hash = NULL, review = 'none' WHERE id = ?1",
            run, reason, message);
    sql_run(connection, "DELETE FROM ghosts WHERE run = ?1", run);
    if (!keep_replay)
        sql_run(connection, "DELETE FROM replays WHERE run = ?1", run);
}

void db_queue_reject(DbConnection *connection, int64_t run, const char *reason, const char *message,
                     bool keep_replay) {
    if (dequeue(connection, run))
        mark_rejected(connection, run, reason, message, keep_replay);
}

/* The earliest receipt owns a set of inputs, even if the queue verified a later copy before it. */
static bool claim_inputs(DbConnection *connection, int64_t run, const char *input_hash) {
    AUTO_JSON json_t *others =
        sql_objects(connection,
                    "SELECT o.id, o.account FROM runs r CROSS JOIN runs o ON o.input_hash = ?2"
                    " WHERE r.id = ?1 AND o.product = r.product AND o.account <> r.account"
                    " ORDER BY o.id",
                    run, input_hash);
    for (size_t i = 0; i < json_array_size(others); i++) {
        const json_t *other = json_array_get(others, i);
        if (row_integer(other, "id") < run)
            return false;
        mark_rejected(connection, row_integer(other, "id"), "duplicate", DUPLICATE_MESSAGE, false);
        ranking_redo_account(connection, row_integer(other, "account"));
    }
    return true;
}

/* An unranked race can use a car that no board knows. */
static int64_t ensure_car(DbConnection *connection, int64_t run, const VerifiedRun *result) {
    return sql_integer(connection,
                       "INSERT INTO cars (product, name, hash, title)"
                       " SELECT product, ?2, ?3, ?2 FROM runs WHERE id = ?1"
                       " ON CONFLICT (product, name, hash) DO UPDATE SET title = cars.title"
                       " RETURNING id",
                       run, result->car, result->car_hash);
}

void db_queue_accept(DbConnection *connection, int64_t run, const VerifiedRun *result) {
    if (!dequeue(connection, run))
        return;
    if (!claim_inputs(connection, run, result->input_hash)) {
        mark_rejected(connection, run, "duplicate", DUPLICATE_MESSAGE, false);
        return;
    }
    AUTO(buffer_free) Buffer splits = {0};
    AUTO(buffer_free) Buffer flags = {0};
    json_append(&splits, result->splits);
    json_append(&flags, result->flags);
    const char *suspect = result->hold_if_flagged ? "held" : "flagged";
    int64_t car = ensure_car(connection, run, result);
    sql_run(connection,
            "UPDATE runs SET status = 'verified', message = NULL, board = nullif(?2, 0), car = ?3,"
            " track = ?4, mode = ?5, laps = ?6, time_ms = ?7, splits = coalesce(?8, '[]'),"
            " input_hash = ?9, bot = ?10, flags = coalesce(?11, '[]'), review = ?12 WHERE id = ?1",
            run, result->board, car, result->track, result->mode, result->laps, result->time_ms,
            splits.data, result->input_hash, result->bot, flags.data,
            json_array_size(result->flags) ? suspect : "none");
    if (result->ghost_gzip.size)
        sql_run(connection, "INSERT INTO ghosts VALUES (?1, ?2)", run,
                ((SqlBlob){result->ghost_gzip.data, result->ghost_gzip.size}));
    ranking_add_run(connection, run);
}

bool db_queue_retry(DbConnection *connection, int64_t product, int64_t run) {
    int64_t account =
        sql_integer(connection,
                    "UPDATE runs SET status = 'pending', reason = NULL, message = NULL"
                    " WHERE id = ?2 AND product = ?1 AND status = 'rejected'"
                    " AND EXISTS (SELECT 1 FROM replays WHERE run = ?2) RETURNING account",
                    product, run);
    if (account)
        enqueue(connection, run, account);
    return account != 0;
}

json_t *db_queue(DbConnection *connection, int64_t product, int64_t limit, int64_t offset) {
    return sql_objects(connection,
                       "SELECT q.run, i.name AS player, r.received_ms,"
                       " nullif(q.parked_until_ms, 0) AS parked_until_ms FROM queue q"
                       " CROSS JOIN runs r ON r.id = q.run"
                       " CROSS JOIN identities i ON i.account = q.account WHERE r.product = ?1"
                       " ORDER BY q.parked_until_ms, q.turn, q.run LIMIT ?2 OFFSET ?3",
                       product, limit, offset);
}
