/* Command lines from a table: parsing, --help, --version and the exit codes all programs share. */
#pragma once

#include <stdint.h>

#include "common/error.h"

enum { EXIT_USAGE = 2, CLI_MAX_WORDS = 64 };

/* Words borrowed from argv. Those past `count` are NULL. */
typedef struct {
    const char *items[CLI_MAX_WORDS + 1];
    int count;
} CliWords;

/* Set exactly one of the targets. An option that is not given leaves its target alone. */
typedef struct {
    const char *name;       /* without the dashes */
    const char *value_name; /* as shown in the help; NULL for a flag */
    const char *help;
    char letter; /* optional short form */
    bool *flag;
    const char **text;
    CliWords *list; /* may be repeated */
    int64_t *integer;
    double *number;
    double min, max; /* for integer and number */
} CliOption;

typedef struct {
    const char *program;
    const char *usage;        /* what it does, its forms and its verbs */
    const CliOption *options; /* ends with {0} */
    const char *examples;
} CliDef;

/* Returns the words that are not options. Exits after --help or --version, and on wrong usage. */
CliWords cli_parse(const CliDef *def, int argc, char **argv);

_Noreturn void cli_usage_error(const char *program, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Reports on stderr, and with `json` also as {"error", "message"} on stdout. Returns 1. */
int cli_fail(const char *program, bool json, const Error *err);
