#include "db/standings.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/rows.h"
#include "db/sql.h"

#define RUN_COLUMNS                                                                                \
    "c.name AS car, c.title AS car_title, r.time_ms, r.id AS run, r.received_ms,"                  \
    " r.bot AS 'bot:bool', r.review = 'flagged' AS 'flagged:bool'"
#define JOIN_RUN_OF(run) " CROSS JOIN runs r ON r.id = " run " CROSS JOIN cars c ON c.id = r.car"
#define FROM_KEY " WHERE s.ladder = ?1 AND s.key >= ?2 ORDER BY s.key LIMIT ?3"

/* Ranks are left at 0 for the caller. */
static json_t *rows_from(DbConnection *connection, const LadderDef *def, int64_t ladder,
                         int64_t key, int64_t count) {
    if (def->board)
        return sql_objects(connection,
                           "SELECT 0 AS rank, i.name AS player, " RUN_COLUMNS " FROM standings s"
                           " CROSS JOIN identities i ON i.account = s.account" JOIN_RUN_OF(
                               KEY_RUN_SQL("s.key")) FROM_KEY,
                           ladder, key, count);
    return sql_objects(
        connection,
        "SELECT 0 AS rank, i.name AS player, " KEY_POINTS_SQL(
            "s.key") " AS points,"
                     " a.scored_boards AS boards, a.scored_bot AS 'bot:bool' FROM standings s"
                     " CROSS JOIN identities i ON i.account = s.account"
                     " CROSS JOIN accounts a ON a.id = s.account" FROM_KEY,
        ladder, key, count);
}

static json_t *row_at(DbConnection *connection, const LadderDef *def, int64_t ladder, int64_t key) {
    AUTO_JSON json_t *rows = rows_from(connection, def, ladder, key, 1);
    json_t *row = json_incref(json_array_get(rows, 0));
    row_set_integer(row, "rank", ladder_count_before(connection, ladder, key) + 1);
    return row;
}

/* A window near either end slides, so that it stays full and always holds its player. */
static int64_t choose_offset(const StandingsQuery *query, const Standings *standings) {
    if (!standings->around_rank)
        return query->offset;
    int64_t centred = standings->around_rank - 1 - query->limit / 2;
    return MAX(0, MIN(centred, standings->total - query->limit));
}

static int compare_keys(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

/* Sorted, without repeats. Gives their number. */
static int keys_of_friends(DbConnection *connection, const StandingsQuery *query, int64_t ladder,
                           int64_t *keys) {
    for (int i = 0; i < query->friend_count; i++)
        keys[i] = ladder_key_of(connection, ladder, query->friends[i]);
    qsort(keys, query->friend_count, sizeof *keys, compare_keys);
    int count = 0;
    for (int i = 0; i < query->friend_count; i++)
        if (keys[i] && (count == 0 || keys[i] != keys[count - 1]))
            keys[count++] = keys[i];
    return count;
}

static Standings among_friends(DbConnection *connection, const StandingsQuery *query,
                               int64_t ladder, int64_t around_key) {
    int64_t keys[COUNT_OF(query->friends)] = {0};
    Standings standings = {json_array(), keys_of_friends(connection, query, ladder, keys)};
    for (int i = 0; i < standings.total; i++)
        if (keys[i] == around_key)
            standings.around_rank = i + 1;
    standings.offset = choose_offset(query, &standings);
    for (int64_t i = standings.offset; i < MIN(standings.total, standings.offset + query->limit);
         i++) {
        json_t *row = row_at(connection, &query->ladder, ladder, keys[i]);
        row_set_integer(row, "overall_rank", row_integer(row, "rank"));
        row_set_integer(row, "rank", i + 1);
        json_array_append_new(standings.rows, row);
    }
    return standings;
}

Standings db_standings(DbConnection *connection, const StandingsQuery *query) {
    int64_t ladder = ladder_find(connection, &query->ladder);
    int64_t around_key = query->around ? ladder_key_of(connection, ladder, query->around) : 0;
    if (query->friends_only)
        return among_friends(connection, query, ladder, around_key);
    Standings standings = {.total = ladder_size(connection, ladder)};
    if (around_key)
        standings.around_rank = ladder_count_before(connection, ladder, around_key) + 1;
    standings.offset = choose_offset(query, &standings);
    int64_t first_key = standings.offset ? ladder_key_at(connection, ladder, standings.offset) : 0;
    standings.rows = rows_from(connection, &query->ladder, ladder, first_key,
                               standings.offset < standings.total ? query->limit : 0);
    for (size_t i = 0; i < json_array_size(standings.rows); i++)
        row_set_integer(json_array_get(standings.rows, i), "rank",
                        standings.offset + (int64_t)i + 1);
    return standings;
}

json_t *db_standing_of(DbConnection *connection, const LadderDef *def, int64_t account) {
    int64_t ladder = ladder_find(connection, def);
    int64_t key = ladder_key_of(connection, ladder, account);
    return key ? row_at(connection, def, ladder, key) : NULL;
}

json_t *db_personal_bests(DbConnection *connection, int64_t product, int64_t account) {
    json_t *bests = sql_objects(
        connection,
        "SELECT l.id AS ladder, b.name AS board, b.track, b.title, b.mode, b.laps, b.rules,"
        " b.closed_ms IS NOT NULL AS 'archived:bool', CASE WHEN b.closed_ms IS NULL"
        " THEN " RUN_POINTS_SQL " ELSE 0 END AS points, " RUN_COLUMNS " FROM boards b"
        " CROSS JOIN ladders l ON l.product = ?1 AND l.board = b.id AND l.car = 0 AND l.period = 0"
        " CROSS JOIN standings s ON s.account = ?2 AND s.ladder = l.id" JOIN_RUN_OF(
            KEY_RUN_SQL("s.key")) " WHERE b.product = ?1 ORDER BY b.closed_ms IS NOT NULL, "
                                  "b.closed_ms DESC, b.position",
        product, account);
    for (size_t i = 0; i < json_array_size(bests); i++) {
        json_t *best = json_array_get(bests, i);
        int64_t ladder = row_integer(best, "ladder");
        int64_t key = ladder_key_of(connection, ladder, account);
        json_object_del(best, "ladder");
        row_set_integer(best, "rank", ladder_count_before(connection, ladder, key) + 1);
        row_set_integer(best, "players", ladder_size(connection, ladder));
        row_set_integer(best, "record_ms", ladder_key_at(connection, ladder, 0) >> KEY_RUN_BITS);
    }
    return bests;
}

json_t *db_progression(DbConnection *connection, int64_t board) {
    return sql_objects(connection,
                       "SELECT i.name AS player, " RUN_COLUMNS " FROM milestones m"
                       " CROSS JOIN identities i ON i.account = m.account" JOIN_RUN_OF(
                           "m.run") " WHERE m.board = ?1 ORDER BY m.run",
                       board);
}
