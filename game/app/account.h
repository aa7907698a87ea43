/* The player's accounts, one for each server, and the `kerbside account` commands. */
#pragma once

#include "common/cli.h"

typedef struct {
    char name[256], token[256];
} Account;

/* Leaves the token empty if the player has not logged in to that very server. */
bool account_find(const char *server, Account *account, Error *err);

/* `words` starts with "account". Returns the exit status. */
int account_command(const CliWords *words, const char *server, bool json);
