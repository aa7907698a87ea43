/* cmocka, with the headers that it needs first, and assertions for our Error convention. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/error.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Both expect an `Error err` in scope. fail_msg never returns; abort() tells the analyzer so. */
#define assert_succeeds(call)                                                                      \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s", err.message);                                                           \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_fails_with(call, words)                                                             \
    do {                                                                                           \
        if (call)                                                                                  \
            fail_msg("succeeded, but should have failed with: %s", words);                         \
        else if (!strstr(err.message, words))                                                      \
            fail_msg("expected \"%s\" in: %s", words, err.message);                                \
    } while (0)
