/* Time. The simulation never includes this. */
#pragma once

#include <stdint.h>

/* Seconds from an arbitrary start, for measuring. Never steps back. */
double clock_seconds(void);

/* Milliseconds since 1970 in UTC, for recording. */
int64_t clock_unix_ms(void);

void clock_sleep(double seconds);
