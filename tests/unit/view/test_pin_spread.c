#include "tests/support/unit.h"

#include "game/engine/random.h"
#include "game/view/hud/pin_spread.h"

enum { PINS = 30 };

#define RADIUS_M 40.0f

TEST(no_pin_covers_another_and_only_those_that_would_are_moved) {
    Random random = {5};
    int moved = 0;
    for (int round = 0; round < 50; round++) {
        MapPin pins[PINS];
        Vec3 drawn_at[PINS];
        for (int i = 0; i < PINS; i++) {
            pins[i] = (MapPin){"home"};
            pins[i].at.x = random_between(&random, -700, 700);
            pins[i].at.y = random_between(&random, -700, 700);
        }
        pins[2].at = pins[1].at = pins[0].at;
        pins_spread(pins, PINS, RADIUS_M, drawn_at);
        for (int i = 0; i < PINS; i++) {
            bool crowded = false;
            for (int earlier = 0; earlier < i; earlier++) {
                assert_true(vec3_distance(drawn_at[i], drawn_at[earlier]) > 1.999f * RADIUS_M);
                crowded |= vec3_distance(pins[i].at, drawn_at[earlier]) < 2 * RADIUS_M;
            }
            assert_int_equal(vec3_distance(drawn_at[i], pins[i].at) > 0, crowded);
            moved += crowded;
        }
    }
    assert_true(moved > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pin_covers_another_and_only_those_that_would_are_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
