/* Progress and quantities as a terminal shows them. */
#pragma once

#include <stddef.h>

#include "updater/base/progress.h"

typedef struct {
    char text[48];
} Label;

Label label_bytes(uint64_t bytes);                 /* "1.2 MB" */
Label label_count(size_t count, const char *noun); /* "1 file", "2 files" */
Label label_time(int64_t unix_s);                  /* "2025-01-31 14:05 UTC" */

/* A ProgressCallback that draws one line on stderr if that is a terminal. It takes no context. */
bool meter_show(const Progress *progress, void *context);

/* Rubs the line out. Call it before printing anything else. */
void meter_clear(void);

/* From now on the first Ctrl-C or SIGTERM makes meter_show cancel; a second ends the program. */
void meter_cancel_on_signals(void);

/* Prints text from outside on stdout, each line indented, without its control characters. */
void meter_print_indented(const char *text, int indent);
