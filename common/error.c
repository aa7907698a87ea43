#include "common/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/text.h"

void error_format(Error *err, const char *format, ...) {
    int saved_errno = errno;
    Error formatted; /* apart from *err, which may be among the arguments */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    text_make_printable(formatted.message);
    *err = formatted;
    errno = saved_errno;
}

void error_prepend(Error *err, const char *format, ...) {
    /* Half the room at most, so that a long path cannot push the cause out. */
    char context[sizeof err->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_format(err, "%s: %s", context, err->message);
}
