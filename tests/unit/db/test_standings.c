/* Every view of the boards, against an oracle that works each one out from the list of runs. */
#include <math.h>
#include <sys/param.h>
#include <time.h>

#include "db/boards.h"
#include "db/check.h"
#include "db/rows.h"
#include "db/runs.h"
#include "db/standings.h"
#include "tests/unit/db/league.h"
#include "tests/unit/db/scratch.h"

enum { SEEDS = 3, STEPS = 250, ANY_CAR = -1 };

typedef struct {
    int track, rules, car, tuning;
    Period period;
    int64_t during_ms;
} View;

typedef struct {
    int player;
    int64_t score, run; /* lower is better in both */
    bool bot;
} Entry;

typedef struct {
    Entry entries[PLAYERS];
    int count;
} List;

static bool in_same_period(Period period, int64_t a_ms, int64_t b_ms) {
    static const char *const FORMATS[] = {"all", "%F", "%G %V", "%Y %m"};
    char a[16], b[16];
    strftime(a, sizeof a, FORMATS[period], gmtime(&(time_t){a_ms / 1000}));
    strftime(b, sizeof b, FORMATS[period], gmtime(&(time_t){b_ms / 1000}));
    return strcmp(a, b) == 0;
}

static bool is_visible(const League *league, const LeagueRun *run) {
    return run->verified && !run->hidden && !run->deleted && !league->banned[run->player];
}

static bool counts_in(const League *league, const LeagueRun *run, View view) {
    bool car_fits = view.car == ANY_CAR
                        ? run->tuning == league->tuning[run->track][run->rules][run->car]
                        : run->car == view.car && run->tuning == view.tuning;
    return is_visible(league, run) && run->track == view.track && run->rules == view.rules &&
           car_fits && in_same_period(view.period, run->received_ms, view.during_ms);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return (int)(a->score != b->score ? a->score - b->score : a->run - b->run);
}

static List sorted_list(const Entry by_player[PLAYERS]) {
    List list = {0};
    for (int player = 0; player < PLAYERS; player++)
        if (by_player[player].run)
            list.entries[list.count++] = by_player[player];
    qsort(list.entries, list.count, sizeof(Entry), compare_entries);
    return list;
}

static List oracle_records(const League *league, View view) {
    Entry bests[PLAYERS] = {0};
    for (const LeagueRun *run = league->runs; run < league->runs + league->run_count; run++) {
        Entry *best = &bests[run->player];
        if (counts_in(league, run, view) && (!best->run || run->time_ms < best->score))
            *best = (Entry){run->player, run->time_ms, run->id, run->bot};
    }
    return sorted_list(bests);
}

static int64_t points_for(const League *league, int track, int64_t time_ms) {
    return llround(1000.0 * (double)league->reference_ms[track] / (double)time_ms);
}

static List oracle_scoreboard(const League *league) {
    Entry sums[PLAYERS] = {0};
    for (int track = 0; track < TRACKS; track++) {
        List list = oracle_records(league, (View){track, league->rules[track], ANY_CAR});
        for (const Entry *best = list.entries; best < list.entries + list.count; best++) {
            Entry *sum = &sums[best->player];
            *sum = (Entry){best->player, sum->score - points_for(league, track, best->score),
                           MAX(sum->run, best->run), sum->bot || best->bot};
        }
    }
    return sorted_list(sums);
}

static int rank_in(const List *list, int player) {
    for (int i = 0; i < list->count; i++)
        if (list->entries[i].player == player)
            return i + 1;
    return 0;
}

static int pick(League *league, int bound) {
    return (int)random_below(&league->seed, bound);
}

static List keep_random_friends(League *league, const List *list, StandingsQuery *query) {
    Entry kept[PLAYERS] = {0};
    query->friends_only = true;
    while (query->friend_count < 6) {
        int player = pick(league, PLAYERS);
        query->friends[query->friend_count++] = league->accounts[player];
        if (rank_in(list, player))
            kept[player] = list->entries[rank_in(list, player) - 1];
    }
    return sorted_list(kept);
}

static void check_row(const json_t *row, const Entry *entry, bool is_record) {
    assert_string_equal(json_text_at(row, "player", ""), PLAYER_NAMES[entry->player]);
    assert_int_equal(row_flag(row, "bot"), entry->bot);
    assert_int_equal(is_record ? row_integer(row, "time_ms") : -row_integer(row, "points"),
                     entry->score);
    if (is_record)
        assert_int_equal(row_integer(row, "run"), entry->run);
}

static void check_random_window(DbConnection *connection, League *league, LadderDef ladder,
                                const List *everyone) {
    StandingsQuery query = {ladder, 1 + pick(league, PLAYERS),
                            pick(league, 2) * pick(league, PLAYERS)};
    List list = pick(league, 4) ? *everyone : keep_random_friends(league, everyone, &query);
    int around = pick(league, 2) ? pick(league, PLAYERS) : -1, rank = rank_in(&list, around);
    query.around = around < 0 ? 0 : league->accounts[around];
    int64_t first =
        rank ? MAX(0, MIN(rank - 1 - query.limit / 2, list.count - query.limit)) : query.offset;

    Standings standings = db_standings(connection, &query);
    AUTO_JSON json_t *rows = standings.rows;
    assert_int_equal(standings.total, list.count);
    assert_int_equal(standings.around_rank, rank);
    assert_int_equal(json_array_size(rows), MAX(0, MIN(query.limit, list.count - first)));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const Entry *entry = &list.entries[first + i];
        check_row(row, entry, ladder.board != 0);
        assert_int_equal(row_integer(row, "rank"), first + i + 1);
        if (query.friends_only)
            assert_int_equal(row_integer(row, "overall_rank"), rank_in(everyone, entry->player));
    }
}

static int64_t board_of(DbConnection *connection, View view) {
    return db_board_find(connection, PRODUCT, TRACK_NAMES[view.track], "trial", 1,
                         VERSION_NAMES[view.rules]);
}

static void check_records(DbConnection *connection, League *league, View view) {
    LadderDef ladder = {PRODUCT, board_of(connection, view), 0, view.period, view.during_ms};
    if (view.car != ANY_CAR)
        ladder.car =
            db_board_car(connection, ladder.board, CAR_NAMES[view.car], VERSION_NAMES[view.tuning]);
    List list = oracle_records(league, view);
    check_random_window(connection, league, ladder, &list);
}

static void check_progression(DbConnection *connection, const League *league, View view) {
    AUTO_JSON json_t *rows = db_progression(connection, board_of(connection, view));
    size_t count = 0;
    int64_t record_ms = INT64_MAX;
    for (const LeagueRun *run = league->runs; run < league->runs + league->run_count; run++) {
        if (!counts_in(league, run, view) || run->time_ms >= record_ms)
            continue;
        record_ms = run->time_ms;
        assert_int_equal(row_integer(json_array_get(rows, count++), "run"), run->id);
    }
    assert_int_equal(json_array_size(rows), count);
}

static void check_personal_bests(DbConnection *connection, const League *league, int player) {
    AUTO_JSON json_t *bests = db_personal_bests(connection, PRODUCT, league->accounts[player]);
    size_t expected = 0, matched = 0;
    for (int board = 0; board < TRACKS * VERSIONS; board++) {
        View view = {board % TRACKS, board / TRACKS, ANY_CAR};
        List list = oracle_records(league, view);
        int rank = rank_in(&list, player);
        expected += rank > 0;
        for (size_t i = 0; rank && i < json_array_size(bests); i++) {
            const json_t *best = json_array_get(bests, i);
            const Entry *entry = &list.entries[rank - 1];
            bool current = view.rules == league->rules[view.track];
            matched += row_integer(best, "run") == entry->run &&
                       row_integer(best, "rank") == rank &&
                       row_integer(best, "record_ms") == list.entries[0].score &&
                       row_flag(best, "archived") == !current &&
                       row_integer(best, "points") ==
                           current * points_for(league, view.track, entry->score);
        }
    }
    assert_int_equal(json_array_size(bests), expected);
    assert_int_equal(matched, expected);
}

static void check_history(DbConnection *connection, const League *league, int player) {
    AUTO_JSON json_t *rows = db_runs_of(connection, league->accounts[player], false, MAX_RUNS, 0);
    size_t count = 0;
    for (int i = league->run_count - 1; i >= 0; i--)
        if (league->runs[i].player == player && is_visible(league, &league->runs[i]))
            assert_int_equal(row_integer(json_array_get(rows, count++), "id"), league->runs[i].id);
    assert_int_equal(json_array_size(rows), count);
}

static void check_every_kind_of_view(DbConnection *connection, League *league) {
    List scoreboard = oracle_scoreboard(league);
    check_random_window(connection, league, (LadderDef){PRODUCT}, &scoreboard);
    check_personal_bests(connection, league, pick(league, PLAYERS));
    check_history(connection, league, pick(league, PLAYERS));
    for (int board = 0; board < TRACKS * VERSIONS; board++) {
        View view = {board % TRACKS, board / TRACKS, ANY_CAR};
        check_progression(connection, league, view);
        for (view.period = 0; view.period < PERIOD_COUNT; view.period++) {
            view.during_ms = league->runs[pick(league, league->run_count)].received_ms;
            view.car = pick(league, 2) ? ANY_CAR : pick(league, CARS);
            view.tuning = pick(league, VERSIONS);
            check_records(connection, league, view);
        }
    }
}

static bool rank_afresh(DbConnection *connection, void *context UNUSED, Error *err UNUSED) {
    db_rank_afresh(connection);
    return true;
}

TEST(every_view_agrees_with_the_oracle_after_every_event) {
    const int64_t ten_days_before_2027_ms = 1797897600000;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        AUTO(scratch_close) Scratch scratch = scratch_open();
        League league = {seed, ten_days_before_2027_ms};
        int ranked_sum = 0;
        Error err;
        assert_succeeds(db_write(scratch.db, league_start, &league, &err));
        for (int step = 0; step < STEPS; step++) {
            assert_succeeds(db_write(scratch.db, league_step, &league, &err));
            check_every_kind_of_view(db_read(scratch.db), &league);
            assert_succeeds(db_read_end(scratch.db, &err));
            ranked_sum += oracle_scoreboard(&league).count;
        }
        AUTO_JSON json_t *report = NULL;
        assert_succeeds(db_check(scratch.path, &report, &err));
        assert_int_equal(row_integer(report, "problem_count"), 0);
        assert_succeeds(db_write(scratch.db, rank_afresh, NULL, &err));
        check_every_kind_of_view(db_read(scratch.db), &league);
        /* Lists that were mostly empty would have shown little. */
        assert_true(ranked_sum > STEPS * PLAYERS / 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_agrees_with_the_oracle_after_every_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
