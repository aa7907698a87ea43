/* Time. The simulation never includes this. */
#pragma once

#include <stdint.h>
#include <time.h>

enum { MS_PER_S = 1000, NS_PER_S = 1000000000 };

/* Seconds from an arbitrary start, for measuring. Never steps back. */
double clock_seconds(void);

/* Milliseconds since 1970 in UTC, for recording. */
int64_t clock_unix_ms(void);

/* So long from now on CLOCK_MONOTONIC, for sem_clockwait and pthread_cond_clockwait. */
struct timespec clock_deadline(double seconds);

void clock_sleep(double seconds);
