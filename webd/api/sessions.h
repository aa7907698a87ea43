/* Proving who one is, for the JSON routes and the operator's login alike. */
#pragma once

#include "db/accounts.h"
#include "webd/http/request.h"

/* Sets `accepted`, or refuses the request. The account's id may be 0. */
bool session_check_password(Request *request, const Account *account, const char *password,
                            bool *accepted, Error *err);

/* Issues a token, unless the password changed or the account went while it was being checked.
 * Then `token` is empty. */
bool session_open(Request *request, const Account *account, Role role, char token[TOKEN_TEXT_SIZE],
                  Error *err);

/* Revokes the request's own token. */
bool session_close(Request *request, Error *err);

enum { OPERATOR_SESSION_S = 12 * 3600 };
