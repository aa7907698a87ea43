/* The player's accounts, one for each server. All but account_find block on the network. */
#pragma once

#include "game/app/online/api.h"

enum { PLAYER_NAME_BYTES = 256, PASSWORD_BYTES = 1028 };

typedef struct {
    char name[PLAYER_NAME_BYTES], token[256];
} Account;

/* Leaves it empty if the player has not logged in to that very server. */
bool account_find(const char *server, Account *account, Error *err);

typedef enum {
    ACCOUNT_CREATE,
    ACCOUNT_LOG_IN,
    ACCOUNT_LOG_OUT,
    ACCOUNT_EXPORT,
    ACCOUNT_DELETE
} AccountVerb;

typedef struct {
    AccountVerb verb;
    Server server;
    char name[PLAYER_NAME_BYTES];  /* to create or log in */
    char password[PASSWORD_BYTES]; /* for those, and to delete; wiped once it is used */

    bool succeeded;
    Error outcome; /* a sentence for the player, or what went wrong */
} AccountRequest;

/* Returns `succeeded`. `cancelled` may be NULL. */
bool account_carry_out(AccountRequest *request, const atomic_bool *cancelled);
