/* The config file: a JSON object whose keys are the names of options. */
#pragma once

#include "common/arena.h"
#include "common/cli.h"

/* Stores into the table's targets, with strings kept in `texts`. Relative paths start from the
 * file's folder. Errors name the file and the key, and never quote a value. */
bool config_read(const char *path, const CliOption *table, Arena *texts, Error *err);
