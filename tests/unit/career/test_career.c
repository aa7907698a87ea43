/* One program, so that the town is built once. */
#include "tests/unit/career/life.h"

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    life_open();
    int failed = test_shopping();
    failed += test_hauling();
    failed += test_street_racing();
    failed += test_saving();
    life_close();
    return failed;
}
