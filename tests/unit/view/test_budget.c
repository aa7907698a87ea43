#include "tests/support/unit.h"

#include "game/view/budget.h"

/* A machine on which each kind of work costs this much in full. Returns the last frame's time. */
static float run_frames(Budget *budget, int frames, float fixed_ms, const float *full_ms) {
    float frame_ms = 0;
    while (frames--) {
        bool sampling = budget_wants_sample(budget, false);
        frame_ms = fixed_ms;
        for (int work = 0; work < WORK_PREPARING; work++) {
            frame_ms += full_ms[work] * budget->share[work];
            if (sampling)
                budget_spend(budget, work, full_ms[work] * budget->share[work]);
        }
        budget_end_frame(budget, frame_ms < budget->target_ms ? budget->target_ms : frame_ms,
                         frame_ms);
    }
    return frame_ms;
}

TEST(it_sheds_the_costliest_work_until_the_target_holds_and_restores_it_afterwards) {
    Budget budget = budget_make(60);
    const float SMOKE[WORK_COUNT] = {
        [WORK_PARTICLES] = 20, [WORK_SHADOWS] = 0.3f, [WORK_SCENERY] = 3};
    assert_true(run_frames(&budget, 150, 6, SMOKE) < 1.1f * budget.target_ms);
    assert_true(budget.share[WORK_PARTICLES] < 0.5f && budget.share[WORK_PARTICLES] > 0.25f);
    assert_true(budget.share[WORK_SHADOWS] == 1 && budget.share[WORK_SCENERY] == 1);
    const float CLEAR[WORK_COUNT] = {1, 0.3f, 3};
    run_frames(&budget, 600, 6, CLEAR);
    assert_true(budget.share[WORK_PARTICLES] == 1);
}

TEST(it_keeps_a_floor_and_with_no_target_sheds_nothing) {
    const float HEAVY[WORK_COUNT] = {50, 50, 50};
    Budget hopeless = budget_make(60), off = budget_make(0);
    run_frames(&hopeless, 2000, 30, HEAVY);
    run_frames(&off, 2000, 30, HEAVY);
    for (int work = 0; work < WORK_PREPARING; work++)
        assert_true(hopeless.share[work] >= 0.2f && hopeless.share[work] <= 0.4f &&
                    off.share[work] == 1);
}

static int pieces_prepared(Budget *budget, int frames) {
    int pieces = 0;
    budget_spend(budget, WORK_PREPARING, 1);
    while (frames--)
        for (int spent_ms = 0; budget_may_prepare(budget, (float)spent_ms); spent_ms++)
            pieces++;
    return pieces;
}

TEST(preparing_fills_spare_time_and_trickles_on_without_any) {
    const float NONE[WORK_COUNT] = {0};
    Budget idle = budget_make(60), busy = budget_make(60);
    run_frames(&idle, 100, 4, NONE);
    run_frames(&busy, 100, 25, NONE);
    assert_int_equal(pieces_prepared(&idle, 20), 20 * 6);
    assert_int_equal(pieces_prepared(&busy, 20), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            it_sheds_the_costliest_work_until_the_target_holds_and_restores_it_afterwards),
        cmocka_unit_test(it_keeps_a_floor_and_with_no_target_sheds_nothing),
        cmocka_unit_test(preparing_fills_spare_time_and_trickles_on_without_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
