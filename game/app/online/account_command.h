/* The `kerbside account` commands. */
#pragma once

#include "common/cli.h"

/* `words` starts with "account". Returns the exit status. */
int account_command(const CliWords *words, const char *server, bool json);
