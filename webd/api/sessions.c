#include "webd/api/sessions.h"

#include "common/clock.h"
#include "common/text.h"
#include "webd/passwords.h"

bool session_check_password(Request *request, const Account *account, const char *password,
                            bool *accepted, Error *err) {
    *accepted = false;
    if (!db_read_end(request_server(request)->db, err))
        return false;
    if (account->id && !request_may_guess(request, account->id))
        return true;
    if (account->id && !password_matches(password, account->password_hash, accepted, err))
        return false;
    if (*accepted)
        return true;
    /* 401 to a request with a good token would make a client throw that token away. */
    if (request_token(request).id)
        return request_refuse(request, 403, "wrong_password",
                              "That is not the account's password.");
    return request_refuse(request, 401, "bad_login", "The name or the password is wrong.");
}

typedef struct {
    const Account *account;
    TokenDef def;
    char *token;
} NewSession;

static bool store_session(DbConnection *connection, void *context, Error *err UNUSED) {
    NewSession *session = context;
    Account now = db_account(connection, session->account->id);
    bool entitled = session->def.role != ROLE_OPERATOR || (now.is_operator && !now.banned);
    if (entitled && text_equal(now.password_hash, session->account->password_hash))
        db_token_issue(connection, &session->def, session->token);
    return true;
}

bool session_open(Request *request, const Account *account, Role role, char token[TOKEN_TEXT_SIZE],
                  Error *err) {
    NewSession session = {account, {request_product(request)->id, role, account->id}, token};
    if (role == ROLE_OPERATOR)
        session.def.expires_ms = clock_unix_ms() + OPERATOR_SESSION_S * 1000L;
    token[0] = '\0';
    return db_write(request_server(request)->db, store_session, &session, err);
}

static bool revoke_own_token(DbConnection *connection, void *request, Error *err UNUSED) {
    db_token_revoke(connection, request_product(request)->id, request_token(request).id);
    return true;
}

bool session_close(Request *request, Error *err) {
    return db_write(request_server(request)->db, revoke_own_token, request, err);
}
