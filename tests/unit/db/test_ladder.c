/* The counted tree against a sorted array, at sizes where its spans split and merge. */
#include "db/ladder.h"
#include "db/sql.h"
#include "tests/unit/db/scratch.h"

enum { ACCOUNTS = 16000, PROBES = 200 };

typedef struct {
    uint64_t seed;
    int64_t ladder, runs, keys[ACCOUNTS];
    int share_moved, share_leaving; /* in per cent */
    int64_t lowest_score, scores;
} Field;

static bool move_players(DbConnection *connection, void *context, Error *err UNUSED) {
    Field *field = context;
    field->ladder = ladder_ensure(connection, &(LadderDef){.product = 1});
    for (int account = 0; account < ACCOUNTS; account++) {
        if (random_below(&field->seed, 100) >= field->share_moved)
            continue;
        int64_t score = field->lowest_score + random_below(&field->seed, field->scores);
        bool leaves = random_below(&field->seed, 100) < field->share_leaving;
        field->keys[account] = leaves ? 0 : score << KEY_RUN_BITS | ++field->runs;
        ladder_place(connection, field->ladder, account, field->keys[account]);
    }
    return true;
}

static int compare_keys(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void check_against_sorting(DbConnection *connection, Field *field) {
    static int64_t sorted[ACCOUNTS];
    int64_t size = 0;
    for (int account = 0; account < ACCOUNTS; account++)
        if (field->keys[account])
            sorted[size++] = field->keys[account];
    qsort(sorted, size, sizeof *sorted, compare_keys);
    assert_int_equal(ladder_size(connection, field->ladder), size);
    assert_int_equal(ladder_key_at(connection, field->ladder, size), 0);
    for (int probe = 0; probe < PROBES && size > 0; probe++) {
        int64_t index = probe < 2 ? probe * (size - 1) : random_below(&field->seed, size);
        assert_int_equal(ladder_key_at(connection, field->ladder, index), sorted[index]);
        assert_int_equal(ladder_count_before(connection, field->ladder, sorted[index]), index);
    }
    /* What keeps reads cheap: no span grows large, and emptied ones do not pile up. */
    assert_true(sql_integer(connection, "SELECT max(size) FROM spans WHERE level = 0") <= 128);
    assert_true(sql_integer(connection, "SELECT count(*) FROM spans") <= size / 16 + 16);
}

TEST(ranks_agree_with_sorting_through_ties_moves_and_departures) {
    static const struct {
        int moved, leaving, lowest_score, scores;
    } PHASES[] = {
        {100, 0, 50000, 3},     /* nearly everyone ties */
        {40, 10, 40000, 20000}, /* they spread out */
        {70, 0, 100, 50},       /* most overtake the leader */
        {90, 100, 1, 1},        /* most leave */
        {100, 100, 1, 1},       /* all leave */
        {5, 0, 1, 1000},
    };
    AUTO(scratch_close) Scratch scratch = scratch_open();
    static Field field = {.seed = 1};
    Error err;
    for (size_t i = 0; i < COUNT_OF(PHASES); i++) {
        field.share_moved = PHASES[i].moved;
        field.share_leaving = PHASES[i].leaving;
        field.lowest_score = PHASES[i].lowest_score;
        field.scores = PHASES[i].scores;
        assert_succeeds(db_write(scratch.db, move_players, &field, &err));
        check_against_sorting(db_read(scratch.db), &field);
        assert_succeeds(db_read_end(scratch.db, &err));
    }
}

TEST(periods_start_at_midnight_on_monday_and_on_the_first) {
    const int64_t leap_day = 19782, day_ms = 86400000; /* Thursday 29 February 2024 */
    int64_t last_moment_ms = (leap_day + 1) * day_ms - 1;
    assert_int_equal(period_first_day(PERIOD_DAY, last_moment_ms), leap_day);
    assert_int_equal(period_first_day(PERIOD_MONTH, last_moment_ms), leap_day - 28);
    assert_int_equal(period_first_day(PERIOD_MONTH, last_moment_ms + 1), leap_day + 1);
    assert_int_equal(period_first_day(PERIOD_WEEK, (leap_day + 3) * day_ms), leap_day - 3);
    assert_int_equal(period_first_day(PERIOD_WEEK, (leap_day + 4) * day_ms), leap_day + 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_agree_with_sorting_through_ties_moves_and_departures),
        cmocka_unit_test(periods_start_at_midnight_on_monday_and_on_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
