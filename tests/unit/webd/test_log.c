/* The log's guard against floods. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/unit.h"
#include "webd/log.h"

enum { KINDS = 100 };

TEST(errors_that_take_turns_are_each_written_once) {
    int kept = dup(STDERR_FILENO), log = memfd_create("log", 0);
    dup2(log, STDERR_FILENO);
    for (int i = 0; i < 5 * KINDS; i++)
        log_error("route %d has failed", i % KINDS);
    dup2(kept, STDERR_FILENO);
    close(kept);

    int lines = 0;
    char byte;
    for (off_t at = 0; pread(log, &byte, 1, at) == 1; at++)
        lines += byte == '\n';
    close(log);
    assert_int_equal(lines, KINDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_that_take_turns_are_each_written_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
