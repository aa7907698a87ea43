#include "webd/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/clock.h"
#include "common/text.h"
#include "webd/dates.h"

void log_line(const char *level, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    fprintf(stderr, "%s %s %s\n", date_format(clock_unix_ms(), DATE_ISO).text, level, message);
}
