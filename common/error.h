/* Errors that gain context as they rise: return bool, take Error * last, report once at the top. */
#pragma once

#include <stdbool.h>

typedef struct {
    char message[1024];
} Error;

/* Both take printf formats, %m included, and leave errno as it was. */
void error_format(Error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
void error_prepend(Error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Macros, so that the static analyzer can see the false. error_wrap adds "context: " in front. */
#define error_set(...) (error_format(__VA_ARGS__), false)
#define error_wrap(...) (error_prepend(__VA_ARGS__), false)
