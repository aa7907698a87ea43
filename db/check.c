/* The ranks and points are worked out here anew, and share no code with db/ranking.c. */
#include "db/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/hash.h"
#include "common/text.h"
#include "db/ladder.h"
#include "db/migrate.h"
#include "db/rows.h"

enum { MOST_PROBLEMS_LISTED = 100 };

typedef struct {
    DbConnection *connection;
    json_t *problems;
    int64_t problem_count;
} Inspection;

static void note(Inspection *inspection, const char *subject, int64_t id, const char *problem) {
    if (inspection->problem_count++ < MOST_PROBLEMS_LISTED)
        json_array_append_new(
            inspection->problems,
            json_pack("{so}", "problem", json_sprintf("%s %" PRId64 " %s", subject, id, problem)));
}

#define TRUE_RECORDS                                                                               \
    "SELECT board, id, account, time_ms FROM (SELECT board, id, account, time_ms, min(time_ms)"    \
    " OVER (PARTITION BY board ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"      \
    " AS earlier_ms FROM ranked_runs WHERE eligible) r"                                            \
    " WHERE earlier_ms IS NULL OR time_ms < earlier_ms"
#define KEPT_RECORDS "SELECT board, run, account, time_ms FROM milestones"

/* Each query gives the ids of what is wrong. */
static const struct {
    const char *subject, *problem, *sql;
} RULES[] = {
    {"account", "has no name",
     "SELECT id FROM accounts WHERE NOT EXISTS (SELECT 1 FROM identities WHERE account = id)"},
    {"run", "is pending and not in the queue, or the reverse",
     "SELECT id FROM runs WHERE (status = 'pending') <> EXISTS (SELECT 1 FROM queue WHERE run = "
     "id)"},
    {"run", "has lost its replay",
     "SELECT id FROM runs WHERE status <> 'rejected'"
     " AND NOT EXISTS (SELECT 1 FROM replays WHERE run = id)"},
    {"run", "was stored twice",
     "SELECT min(id) FROM runs GROUP BY account, replay_hash HAVING count(*) > 1"},
    {"account", "is ranked and does not exist",
     "SELECT DISTINCT account FROM standings"
     " WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE id = account)"},
    {"ladder", "has wrong counts, so its ranks are wrong",
     "SELECT DISTINCT ladder FROM (SELECT ladder, first_key, size, coalesce(lead(first_key)"
     " OVER (PARTITION BY ladder, level ORDER BY first_key), 9223372036854775807) AS next_key"
     " FROM spans) p WHERE size <> (SELECT count(*) FROM standings s"
     " WHERE s.ladder = p.ladder AND key >= first_key AND key < next_key)"},
    {"ladder", "has lost some of its counts",
     "SELECT id FROM ladders WHERE 3 <> (SELECT count(*) FROM spans"
     " WHERE ladder = id AND level IN (0, 1, 2) AND first_key = 0)"
     " UNION SELECT ladder FROM spans p WHERE level > 0 AND NOT EXISTS (SELECT 1 FROM spans b"
     " WHERE b.ladder = p.ladder AND b.level = p.level - 1 AND b.first_key = p.first_key)"},
    {"board", "lacks a record that its runs set",
     "SELECT DISTINCT board FROM (" TRUE_RECORDS " EXCEPT " KEPT_RECORDS ") missing"},
    {"board", "lists a record that its runs did not set",
     "SELECT DISTINCT board FROM (" KEPT_RECORDS " EXCEPT " TRUE_RECORDS ") extra"},
};

static void check_rules(Inspection *inspection) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        AUTO(query_end)
        Query query = query_start(inspection->connection, RULES[i].sql, SQL_NO_ARGUMENTS);
        while (query_next(&query))
            note(inspection, RULES[i].subject, query_integer(&query, 0), RULES[i].problem);
    }
}

/* PostgreSQL always enforces its links, and has pg_amcheck for its files. */
static bool check_file(Inspection *inspection, Error *err) {
    if (sql_is_postgres(inspection->connection))
        return true;
    AUTO_JSON json_t *first = sql_object(inspection->connection, "PRAGMA integrity_check(1)");
    const char *finding = json_text_at(first, "integrity_check", "");
    if (!connection_check(inspection->connection, err))
        return error_wrap(err, "it is damaged; restore a backup from before the damage");
    if (!text_equal(finding, "ok"))
        return error_set(err, "it is damaged; restore a backup from before the damage: %s",
                         finding);
    AUTO(query_end) Query links = sql_query(inspection->connection, "PRAGMA foreign_key_check");
    while (query_next(&links))
        note(inspection, query_text(&links, 0), query_integer(&links, 1),
             "refers to a row that is gone");
    return true;
}

static void check_replays(Inspection *inspection) {
    AUTO(query_end)
    Query query =
        sql_query(inspection->connection,
                  "SELECT id, replay_hash, bytes FROM replays CROSS JOIN runs ON id = run");
    while (query_next(&query)) {
        SqlBlob expected = query_blob(&query, 1), bytes = query_blob(&query, 2);
        Sha256 hash = sha256_of(bytes.bytes, bytes.size);
        if (expected.size != sizeof hash || memcmp(expected.bytes, &hash, sizeof hash) != 0)
            note(inspection, "run", query_integer(&query, 0), "has a damaged replay");
    }
}

typedef struct {
    int64_t board, car, period, first_day; /* the ladder */
    int64_t key;
} Place;

typedef GROWING(Place) Places;

static void places_free(Places *places) {
    free(places->items);
}

static int compare_places(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Place));
}

/* Adds the place unless its ladder has one already. */
static bool take_place(Places *places, size_t first, Place place) {
    for (size_t i = first; i < places->count; i++)
        if (memcmp(&places->items[i], &place, offsetof(Place, key)) == 0)
            return false;
    *GROWING_PUSH(*places) = place;
    return true;
}

typedef struct {
    int64_t points, boards, latest_run;
    bool bot;
} Score;

/* The runs come board by board and fastest first, so the first to reach a ladder holds the place.
 */
static Score earn_places(DbConnection *connection, int64_t account, Places *places) {
    AUTO(query_end)
    Query query =
        sql_query(connection,
                  "SELECT k.id, k.board, k.car, k.time_ms, k.received_ms, k.eligible,"
                  " b.closed_ms IS NULL, b.reference_ms, r.bot FROM ranked_runs k"
                  " CROSS JOIN boards b ON b.id = k.board CROSS JOIN runs r ON r.id = k.id"
                  " WHERE k.account = ?1 ORDER BY k.board, k.time_ms, k.id",
                  account);
    Score score = {0};
    size_t first_of_board = 0;
    while (query_next(&query)) {
        int64_t run = query_integer(&query, 0), board = query_integer(&query, 1);
        int64_t time_ms = query_integer(&query, 3), key = time_ms << KEY_RUN_BITS | run;
        if (places->count && places->items[places->count - 1].board != board)
            first_of_board = places->count;
        for (Period period = 0; period < PERIOD_COUNT; period++) {
            int64_t day = period_first_day(period, query_integer(&query, 4));
            take_place(places, first_of_board,
                       (Place){board, query_integer(&query, 2), period, day, key});
            bool is_best = query_integer(&query, 5) &&
                           take_place(places, first_of_board, (Place){board, 0, period, day, key});
            if (!is_best || period != PERIOD_ALL || !query_integer(&query, 6) || time_ms <= 0)
                continue;
            score.points += (1000 * query_integer(&query, 7) + time_ms / 2) / time_ms;
            score.boards++;
            score.latest_run = MAX(score.latest_run, run);
            score.bot |= query_integer(&query, 8) != 0;
        }
    }
    return score;
}

/* Gives the key on the scoreboard, and adds the places on the other ladders. */
static int64_t read_places(DbConnection *connection, int64_t account, Places *places) {
    AUTO(query_end)
    Query query = sql_query(connection,
                            "SELECT board, car, period, first_day, key FROM standings"
                            " CROSS JOIN ladders ON id = ladder WHERE account = ?1",
                            account);
    int64_t scoreboard_key = 0;
    while (query_next(&query)) {
        Place place = {query_integer(&query, 0), query_integer(&query, 1), query_integer(&query, 2),
                       query_integer(&query, 3), query_integer(&query, 4)};
        if (place.board)
            *GROWING_PUSH(*places) = place;
        else
            scoreboard_key = place.key;
    }
    return scoreboard_key;
}

static bool are_same_places(Places *a, Places *b) {
    if (!a->count || a->count != b->count)
        return a->count == b->count;
    qsort(a->items, a->count, sizeof(Place), compare_places);
    qsort(b->items, b->count, sizeof(Place), compare_places);
    return memcmp(a->items, b->items, a->count * sizeof(Place)) == 0;
}

static void check_account(Inspection *inspection, const json_t *account) {
    int64_t id = row_integer(account, "id");
    AUTO(places_free) Places earned = {0};
    AUTO(places_free) Places held = {0};
    Score score = earn_places(inspection->connection, id, &earned);
    int64_t held_key = read_places(inspection->connection, id, &held);
    if (!are_same_places(&earned, &held))
        note(inspection, "account", id, "has other places than its runs earn");
    int64_t short_of_most = KEY_MAX_POINTS - MIN(score.points, KEY_MAX_POINTS);
    int64_t earned_key = score.boards ? short_of_most << KEY_RUN_BITS | score.latest_run : 0;
    if (held_key != earned_key || row_integer(account, "scored_boards") != score.boards ||
        row_integer(account, "scored_bot") != score.bot)
        note(inspection, "account", id, "has other points than its runs earn");
}

static int64_t check_accounts(Inspection *inspection) {
    int64_t count = 0;
    for (int64_t last = 0;;) {
        AUTO_JSON json_t *page = sql_objects(inspection->connection,
                                             "SELECT id, scored_boards, scored_bot FROM accounts"
                                             " WHERE id > ?1 ORDER BY id LIMIT 1000",
                                             last);
        if (json_array_size(page) == 0)
            return count;
        for (size_t i = 0; i < json_array_size(page); i++, count++) {
            check_account(inspection, json_array_get(page, i));
            last = row_integer(json_array_get(page, i), "id");
        }
    }
}

static bool inspect(DbConnection *connection, json_t **report, Error *err) {
    AUTO_JSON json_t *problems = json_array();
    Inspection inspection = {connection, problems};
    Format format;
    if (!connection_script(connection, connection->driver->begin_read, err) ||
        !format_read(connection, &format, err) || !check_file(&inspection, err))
        return false;
    if (format.is_empty)
        return error_set(err, "it holds no site");
    check_rules(&inspection);
    check_replays(&inspection);
    json_int_t accounts = check_accounts(&inspection);
    json_int_t runs = sql_integer(connection, "SELECT count(*) FROM runs");
    if (!connection_check(connection, err))
        return false;
    *report = json_pack("{sI sI sI sO}", "accounts", accounts, "runs", runs, "problem_count",
                        (json_int_t)inspection.problem_count, "problems", problems);
    return true;
}

bool db_check(const char *location, json_t **report, Error *err) {
    AUTO(connection_close) DbConnection *connection = NULL;
    return (connection_open(location, FOR_BULK_READS, &connection, err) &&
            inspect(connection, report, err)) ||
           error_wrap(err, "checking %s", db_location_name(location));
}
