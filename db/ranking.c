#include "db/ranking.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/check.h"
#include "db/ladder.h"
#include "db/sql.h"

typedef struct {
    int64_t id, product, account, board, car, time_ms, received_ms;
    bool eligible;
} RankedRun;

#define SELECT_RANKED_RUNS                                                                         \
    "SELECT id, product, account, board, car, time_ms, received_ms, eligible FROM ranked_runs"

static RankedRun read_run(const Query *query) {
    return (RankedRun){query_integer(query, 0), query_integer(query, 1), query_integer(query, 2),
                       query_integer(query, 3), query_integer(query, 4), query_integer(query, 5),
                       query_integer(query, 6), query_integer(query, 7)};
}

/* Ids are read whole before they are used, since using them changes the tables under the query. */
typedef struct {
    int64_t *items;
    size_t count, capacity;
} Ids;

static Ids collect_ids(Query query) {
    Ids ids = {0};
    while (query_next(&query))
        *ARRAY_PUSH(ids.items, ids.count, ids.capacity) = query_integer(&query, 0);
    query_end(&query);
    return ids;
}

static void ids_free(Ids *ids) {
    free(ids->items);
}

/* Among equal points, whoever completed their set of bests first stays ahead. */
static void update_points(DbConnection *connection, int64_t product, int64_t account) {
    AUTO(query_end)
    Query query = sql_query(
        connection,
        "SELECT count(*), CAST(sum(" RUN_POINTS_SQL ") AS BIGINT),"
        " max(r.id), max(CAST(r.bot AS INTEGER)) FROM boards b"
        " CROSS JOIN ladders l ON l.product = ?1 AND l.board = b.id AND l.car = 0 AND l.period = 0"
        " CROSS JOIN standings s ON s.account = ?2 AND s.ladder = l.id"
        " CROSS JOIN runs r ON r.id = " KEY_RUN_SQL(
            "s.key") " WHERE b.product = ?1 AND b.closed_ms IS NULL",
        product, account);
    if (!query_next(&query))
        return;
    int64_t boards = query_integer(&query, 0);
    bool bot = query_integer(&query, 3);
    int64_t score = KEY_MAX_POINTS - MIN(query_integer(&query, 1), KEY_MAX_POINTS);
    int64_t key = boards ? score << KEY_RUN_BITS | query_integer(&query, 2) : 0;
    query_end(&query);
    ladder_place(connection, ladder_ensure(connection, &(LadderDef){product}), account, key);
    sql_run(connection, "UPDATE accounts SET scored_boards = ?2, scored_bot = ?3 WHERE id = ?1",
            account, boards, bot);
}

static void offer_milestone(DbConnection *connection, const RankedRun *run) {
    int64_t record_ms = sql_integer(connection,
                                    "SELECT time_ms FROM milestones WHERE board = ?1 AND run <= ?2"
                                    " ORDER BY run DESC LIMIT 1",
                                    run->board, run->id);
    if (record_ms && record_ms <= run->time_ms)
        return;
    sql_run(connection, "DELETE FROM milestones WHERE board = ?1 AND run > ?2 AND time_ms >= ?3",
            run->board, run->id, run->time_ms);
    sql_run(connection, "INSERT INTO milestones VALUES (?1, ?2, ?3, ?4)", run->board, run->id,
            run->account, run->time_ms);
}

/* Finds again the records that were set from `first_run` on. */
static void redo_milestones(DbConnection *connection, int64_t board, int64_t first_run) {
    sql_run(connection, "DELETE FROM milestones WHERE board = ?1 AND run >= ?2", board, first_run);
    AUTO(query_end)
    Query query = sql_query(
        connection, SELECT_RANKED_RUNS " WHERE board = ?1 AND id >= ?2 AND eligible ORDER BY id",
        board, first_run);
    for (int64_t best_ms = INT64_MAX; query_next(&query);) {
        RankedRun run = read_run(&query);
        if (run.time_ms < best_ms)
            offer_milestone(connection, &run);
        best_ms = MIN(best_ms, run.time_ms);
    }
}

static void offer_to_ladders(DbConnection *connection, const RankedRun *run, int64_t car) {
    int64_t key = run->time_ms << KEY_RUN_BITS | run->id;
    for (Period period = 0; period < PERIOD_COUNT; period++) {
        LadderDef def = {run->product, run->board, car, period, run->received_ms};
        int64_t ladder = ladder_ensure(connection, &def);
        int64_t best = ladder_key_of(connection, ladder, run->account);
        if (!best || key < best)
            ladder_place(connection, ladder, run->account, key);
    }
}

static void offer_run(DbConnection *connection, const RankedRun *run) {
    offer_to_ladders(connection, run, run->car);
    if (run->eligible) {
        offer_to_ladders(connection, run, 0);
        offer_milestone(connection, run);
    }
}

void ranking_add_run(DbConnection *connection, int64_t id) {
    AUTO(query_end) Query query = sql_query(connection, SELECT_RANKED_RUNS " WHERE id = ?1", id);
    db_touch(connection, DB_TOPIC_SCORES);
    if (!query_next(&query))
        return;
    RankedRun run = read_run(&query);
    query_end(&query);
    offer_run(connection, &run);
    update_points(connection, run.product, run.account);
}

static int64_t product_of(DbConnection *connection, int64_t account) {
    return sql_integer(connection, "SELECT product FROM accounts WHERE id = ?1", account);
}

static void leave_ladders(DbConnection *connection, int64_t account, Query which) {
    AUTO(ids_free) Ids ladders = collect_ids(which);
    for (size_t i = 0; i < ladders.count; i++)
        ladder_place(connection, ladders.items[i], account, 0);
}

static void redo_standings(DbConnection *connection, int64_t account) {
    leave_ladders(
        connection, account,
        sql_query(connection, "SELECT ladder FROM standings WHERE account = ?1", account));
    AUTO(query_end)
    Query query =
        sql_query(connection, SELECT_RANKED_RUNS " WHERE account = ?1 ORDER BY time_ms", account);
    while (query_next(&query)) {
        RankedRun run = read_run(&query);
        offer_run(connection, &run);
    }
    update_points(connection, product_of(connection, account), account);
}

void ranking_redo_account(DbConnection *connection, int64_t account) {
    AUTO(ids_free)
    Ids withdrawn =
        collect_ids(sql_query(connection,
                              "SELECT min(run) FROM milestones m WHERE account = ?1 AND NOT EXISTS"
                              " (SELECT 1 FROM ranked_runs WHERE id = m.run) GROUP BY board",
                              account));
    for (size_t i = 0; i < withdrawn.count; i++) {
        int64_t run = withdrawn.items[i];
        redo_milestones(connection,
                        sql_integer(connection, "SELECT board FROM milestones WHERE run = ?1", run),
                        run);
    }
    redo_standings(connection, account);
    db_touch(connection, DB_TOPIC_SCORES);
}

/* Each car's own ladders do not depend on whether it is eligible, so they stay. */
static void redo_among_all_cars(DbConnection *connection, int64_t board, int64_t account) {
    leave_ladders(connection, account,
                  sql_query(connection,
                            "SELECT ladder FROM standings CROSS JOIN ladders ON id = ladder"
                            " WHERE account = ?1 AND board = ?2 AND car = 0",
                            account, board));
    AUTO(query_end)
    Query query = sql_query(connection,
                            SELECT_RANKED_RUNS
                            " WHERE account = ?1 AND +board = ?2 AND eligible ORDER BY time_ms",
                            account, board);
    while (query_next(&query)) {
        RankedRun run = read_run(&query);
        offer_to_ladders(connection, &run, 0);
    }
}

void ranking_redo_car(DbConnection *connection, int64_t board, int64_t car) {
    AUTO(ids_free)
    Ids accounts = collect_ids(sql_query(
        connection, "SELECT DISTINCT account FROM runs WHERE board = ?1 AND car = ?2", board, car));
    for (size_t i = 0; i < accounts.count; i++) {
        redo_among_all_cars(connection, board, accounts.items[i]);
        update_points(connection, product_of(connection, accounts.items[i]), accounts.items[i]);
    }
    if (accounts.count > 0)
        redo_milestones(connection, board, 0);
}

void ranking_redo_points(DbConnection *connection, int64_t product) {
    AUTO(ids_free)
    Ids accounts = collect_ids(
        sql_query(connection,
                  "SELECT DISTINCT s.account FROM ladders l CROSS JOIN standings s"
                  " ON s.ladder = l.id WHERE l.product = ?1 AND l.car = 0 AND l.period = 0",
                  product));
    for (size_t i = 0; i < accounts.count; i++)
        update_points(connection, product, accounts.items[i]);
}

void db_rank_afresh(DbConnection *connection) {
    sql_run(connection, "DELETE FROM standings");
    sql_run(connection, "DELETE FROM spans");
    sql_run(connection, "DELETE FROM ladders");
    sql_run(connection, "DELETE FROM milestones");
    AUTO(ids_free) Ids accounts = collect_ids(sql_query(connection, "SELECT id FROM accounts"));
    for (size_t i = 0; i < accounts.count; i++)
        redo_standings(connection, accounts.items[i]);
    db_touch(connection, DB_TOPIC_SCORES);
}
