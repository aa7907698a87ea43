#include "webd/dates.h"

#include <time.h>

#include "common/text.h"

DateText date_format(int64_t unix_ms, const char *format) {
    DateText date = {0};
    time_t seconds = unix_ms / 1000;
    struct tm parts;
    if (gmtime_r(&seconds, &parts))
        strftime(date.text, sizeof date.text, format, &parts);
    return date;
}

bool date_parse(const char *text, int64_t *unix_ms) {
    struct tm parts = {0};
    if (!strptime(text, "%Y-%m-%d", &parts))
        return false;
    *unix_ms = (int64_t)timegm(&parts) * 1000;
    /* Writing it back catches 30 February and anything after the date. */
    return *unix_ms >= 0 && text_equal(date_format(*unix_ms, "%Y-%m-%d").text, text);
}
