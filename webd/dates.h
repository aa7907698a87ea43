/* Dates in UTC, as text. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define DATE_ISO "%Y-%m-%dT%H:%M:%SZ"

enum { MS_PER_DAY = 86400000 };

typedef struct {
    char text[48];
} DateText;

/* `format` is strftime's. */
DateText date_format(int64_t unix_ms, const char *format);

/* Accepts a real date written as 2031-12-25, from 1970 on, and gives its midnight. */
bool date_parse(const char *text, int64_t *unix_ms);
