#include "tests/support/unit.h"

#include <dlfcn.h>

#include "game/engine/random.h"

enum { TRIES = 200000 };

static float any_float(Random *random) {
    uint32_t bits = random_next(random);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Against libm's double functions, which we do not replace. */
static void assert_rounds(float ours, double exact, const char *name, float x, float y) {
    float nearest = (float)exact;
    bool same = isnan(exact) ? isnan(ours) : ours == nearest && !signbit(ours) == !signbit(nearest);
    bool neighbour = ours != 0 && nearest != 0 && nextafterf(nearest, ours) == ours;
    if (!same && !neighbour)
        fail_msg("%s(%a, %a) is %a, expected %a", name, x, y, ours, nearest);
}

static void check_all(float x, float y) {
    double wide_x = x, wide_y = y;
    assert_rounds(sinf(x), sin(wide_x), "sinf", x, 0);
    assert_rounds(cosf(x), cos(wide_x), "cosf", x, 0);
    assert_rounds(asinf(x), asin(wide_x), "asinf", x, 0);
    assert_rounds(acosf(x), acos(wide_x), "acosf", x, 0);
    assert_rounds(atan2f(y, x), atan2(wide_y, wide_x), "atan2f", y, x);
    assert_rounds(powf(x, y), pow(wide_x, wide_y), "powf", x, y);
}

TEST(every_function_is_right_to_the_last_bit_over_its_whole_range) {
    Random random = {1};
    for (int i = 0; i < TRIES; i++) {
        float wild_x = any_float(&random), wild_y = any_float(&random);
        check_all(wild_x, wild_y);
        float x = random_between(&random, -1.1f, 7), y = random_between(&random, -30, 30);
        check_all(x, y);
        check_all(-x, roundf(y));
    }
}

TEST(zeros_infinities_and_nans_follow_the_standard) {
    const float SPECIAL[] = {0, -0.0f, 1, -1, 0.5f, -0.5f, 2, -2, 3, -3, INFINITY, -INFINITY, NAN};
    for (size_t x = 0; x < sizeof SPECIAL / sizeof *SPECIAL; x++)
        for (size_t y = 0; y < sizeof SPECIAL / sizeof *SPECIAL; y++)
            check_all(SPECIAL[x], SPECIAL[y]);
}

TEST(shared_libraries_get_our_functions_and_not_libms) {
    Dl_info program, found;
    assert_true(dladdr((void *)check_all, &program));
    for (const char *const *name =
             NAMES("sinf", "cosf", "sincosf", "powf", "atan2f", "acosf", "asinf");
         *name; name++) {
        assert_true(dladdr(dlsym(RTLD_DEFAULT, *name), &found));
        assert_ptr_equal(found.dli_fbase, program.dli_fbase);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_is_right_to_the_last_bit_over_its_whole_range),
        cmocka_unit_test(zeros_infinities_and_nans_follow_the_standard),
        cmocka_unit_test(shared_libraries_get_our_functions_and_not_libms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
