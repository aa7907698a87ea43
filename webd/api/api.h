/* The JSON routes. */
#pragma once

#include "db/accounts.h"
#include "webd/http/route.h"

extern const Route ACCOUNT_ROUTES[], BOARD_ROUTES[], RACE_ROUTES[], RUN_ROUTES[];

Handler openapi_get;

/* Replies with everything that is stored about the account, as a file to save. */
bool account_reply_export(Request *request, const Account *account);
