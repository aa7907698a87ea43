/* A counted B-tree, kept in the table `spans` so that it commits with the standings that it counts.
 *
 * Each level cuts the keys into spans and holds their sizes. Every level has a span that starts
 * at 0, and a span starts only where a span of the level below starts. A span that outgrows its
 * level is cut in two, and one that dwindles joins the one before. Cutting by size and not by score
 * matters, because a hundred thousand players can have the same points. */
#include "db/ladder.h"

#include <time.h>

#include "db/sql.h"

enum { LEVELS = 3, TOP = LEVELS - 1, DWINDLED_FRACTION = 8, SECONDS_PER_DAY = 86400 };

/* PostgreSQL sends every row of a query, whether or not it is read. */
enum { SPANS_AT_ONCE = 64 };

static const int64_t LARGEST_SPAN[LEVELS] = {128, 128 * 48, 128 * 48 * 48};

typedef struct {
    int64_t first_key, size;
} Span;

/* A key, and how many keys lie between some starting point and it. */
typedef struct {
    int64_t key, skipped;
} Position;

int64_t period_first_day(Period period, int64_t during_ms) {
    time_t seconds = during_ms / 1000;
    int64_t day = seconds / SECONDS_PER_DAY;
    struct tm date;
    gmtime_r(&seconds, &date);
    switch (period) {
    case PERIOD_DAY:
        return day;
    case PERIOD_WEEK:
        return day - (date.tm_wday + 6) % 7;
    case PERIOD_MONTH:
        return day - (date.tm_mday - 1);
    default:
        return 0;
    }
}

int64_t ladder_find(DbConnection *connection, const LadderDef *def) {
    return sql_integer(connection,
                       "SELECT id FROM ladders WHERE product = ?1 AND board = ?2 AND car = ?3"
                       " AND period = ?4 AND first_day = ?5",
                       def->product, def->board, def->car, def->period,
                       period_first_day(def->period, def->during_ms));
}

static void add_span(DbConnection *connection, int64_t ladder, int level, Span span) {
    sql_run(connection, "INSERT INTO spans VALUES (?1, ?2, ?3, ?4)", ladder, level, span.first_key,
            span.size);
}

int64_t ladder_ensure(DbConnection *connection, const LadderDef *def) {
    int64_t ladder = ladder_find(connection, def);
    if (ladder)
        return ladder;
    ladder = sql_integer(connection,
                         "INSERT INTO ladders (product, board, car, period, first_day)"
                         " VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id",
                         def->product, def->board, def->car, def->period,
                         period_first_day(def->period, def->during_ms));
    for (int level = 0; level < LEVELS; level++)
        add_span(connection, ladder, level, (Span){0});
    return ladder;
}

static Span span_around(DbConnection *connection, int64_t ladder, int level, int64_t key) {
    AUTO(query_end)
    Query query = sql_query(connection,
                            "SELECT first_key, size FROM spans WHERE ladder = ?1 AND level = ?2"
                            " AND first_key <= ?3 ORDER BY first_key DESC LIMIT 1",
                            ladder, level, key);
    if (!query_next(&query))
        return (Span){0};
    return (Span){query_integer(&query, 0), query_integer(&query, 1)};
}

static void save_span(DbConnection *connection, int64_t ladder, int level, Span span) {
    sql_run(connection,
            "UPDATE spans SET size = ?4 WHERE ladder = ?1 AND level = ?2 AND first_key = ?3",
            ladder, level, span.first_key, span.size);
}

/* Goes up to `count` keys on from `from`, in whole spans of `level`. Level -1 is the keys. */
static Position advance(DbConnection *connection, int64_t ladder, int level, int64_t from,
                        int64_t count) {
    if (level < 0)
        return (Position){sql_integer(connection,
                                      "SELECT key FROM standings WHERE ladder = ?1 AND key >= ?2"
                                      " ORDER BY key LIMIT 1 OFFSET ?3",
                                      ladder, from, count),
                          count};
    Position position = {from};
    int64_t passed = 0;
    for (int read = SPANS_AT_ONCE; read == SPANS_AT_ONCE && passed <= count;
         from = position.key + 1) {
        AUTO(query_end)
        Query query = sql_query(connection,
                                "SELECT first_key, size FROM spans WHERE ladder = ?1 AND level = ?2"
                                " AND first_key >= ?3 ORDER BY first_key LIMIT ?4",
                                ladder, level, from, SPANS_AT_ONCE);
        for (read = 0; passed <= count && query_next(&query); read++) {
            position = (Position){query_integer(&query, 0), passed};
            passed += query_integer(&query, 1);
        }
    }
    return position;
}

static void count_arrival(DbConnection *connection, int64_t ladder, int level, int64_t key) {
    Span span = span_around(connection, ladder, level, key);
    if (++span.size > LARGEST_SPAN[level]) {
        Position middle = advance(connection, ladder, level - 1, span.first_key, span.size / 2);
        add_span(connection, ladder, level, (Span){middle.key, span.size - middle.skipped});
        span.size = middle.skipped;
    }
    save_span(connection, ladder, level, span);
}

static void count_departure(DbConnection *connection, int64_t ladder, int level, int64_t key) {
    Span span = span_around(connection, ladder, level, key);
    bool dwindled = --span.size < LARGEST_SPAN[level] / DWINDLED_FRACTION && span.first_key > 0;
    if (dwindled && (level == TOP ||
                     span_around(connection, ladder, level + 1, key).first_key != span.first_key)) {
        Span before = span_around(connection, ladder, level, span.first_key - 1);
        if (before.size + span.size <= LARGEST_SPAN[level]) {
            sql_run(connection,
                    "DELETE FROM spans WHERE ladder = ?1 AND level = ?2 AND first_key = ?3", ladder,
                    level, span.first_key);
            span = (Span){before.first_key, before.size + span.size};
        }
    }
    save_span(connection, ladder, level, span);
}

void ladder_place(DbConnection *connection, int64_t ladder, int64_t account, int64_t key) {
    int64_t old_key = ladder_key_of(connection, ladder, account);
    if (old_key == key)
        return;
    if (old_key) {
        sql_run(connection, "DELETE FROM standings WHERE ladder = ?1 AND key = ?2", ladder,
                old_key);
        for (int level = 0; level < LEVELS; level++)
            count_departure(connection, ladder, level, old_key);
    }
    if (key) {
        sql_run(connection, "INSERT INTO standings VALUES (?1, ?2, ?3)", ladder, key, account);
        for (int level = 0; level < LEVELS; level++)
            count_arrival(connection, ladder, level, key);
    }
}

int64_t ladder_key_of(DbConnection *connection, int64_t ladder, int64_t account) {
    return sql_integer(connection, "SELECT key FROM standings WHERE account = ?1 AND ladder = ?2",
                       account, ladder);
}

int64_t ladder_size(DbConnection *connection, int64_t ladder) {
    return sql_integer(connection, "SELECT sum(size) FROM spans WHERE ladder = ?1 AND level = ?2",
                       ladder, TOP);
}

int64_t ladder_count_before(DbConnection *connection, int64_t ladder, int64_t key) {
    int64_t count = 0, from = 0;
    for (int level = TOP; level >= 0; level--) {
        int64_t until = span_around(connection, ladder, level, key).first_key;
        count += sql_integer(connection,
                             "SELECT sum(size) FROM spans WHERE ladder = ?1 AND level = ?2"
                             " AND first_key >= ?3 AND first_key < ?4",
                             ladder, level, from, until);
        from = until;
    }
    return count + sql_integer(connection,
                               "SELECT count(*) FROM standings WHERE ladder = ?1"
                               " AND key >= ?2 AND key < ?3",
                               ladder, from, key);
}

int64_t ladder_key_at(DbConnection *connection, int64_t ladder, int64_t index) {
    Position position = {0};
    for (int level = TOP; level >= -1; level--) {
        position = advance(connection, ladder, level, position.key, index);
        index -= position.skipped;
    }
    return position.key;
}
