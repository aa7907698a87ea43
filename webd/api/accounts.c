/* Creating, using, exporting and deleting accounts. */
#include "common/clock.h"
#include "common/text.h"
#include "db/audit.h"
#include "db/races.h"
#include "db/runs.h"
#include "webd/api/api.h"
#include "webd/api/sessions.h"
#include "webd/names.h"
#include "webd/passwords.h"

enum { MAX_BODY_BYTES = 8192 };

/* Gives the body if it is an object with a string at each of `keys`, else refuses. */
static json_t *read_body(Request *request, const char *const *keys) {
    const Buffer *bytes = request_body(request);
    AUTO_JSON json_t *body = NULL;
    Error problem;
    if (!json_parse(buffer_text(bytes), bytes->size, &body, &problem)) {
        request_refuse(request, 400, "bad_json", "The body is not valid JSON: %s.",
                       problem.message);
        return NULL;
    }
    for (; *keys; keys++) {
        if (!json_text_at(body, *keys, NULL)) {
            request_refuse(request, 400, "bad_json", "The body needs the string \"%s\".", *keys);
            return NULL;
        }
    }
    return STEAL(body);
}

#define READ_BODY(request, ...) read_body(request, (const char *const[]){__VA_ARGS__, NULL})

static bool reply_session(Request *request, unsigned status, const char *name, const char *token) {
    if (!*token)
        return request_refuse(request, 401, "bad_login", "The account has changed. Log in again.");
    return request_reply_json(request, status, json_pack("{ss ss}", "name", name, "token", token));
}

typedef struct {
    int64_t product;
    Name name;
    Account account;
    char password_hash[PASSWORD_HASH_SIZE], token[TOKEN_TEXT_SIZE];
} Credentials;

static bool store_account(DbConnection *connection, void *context, Error *err UNUSED) {
    Credentials *new = context;
    int64_t id = db_account_create(connection, new->product, &new->name, new->password_hash,
                                   clock_unix_ms());
    if (id)
        db_token_issue(connection, &(TokenDef){new->product, ROLE_PLAYER, id}, new->token);
    return true;
}

static bool account_create(Request *request, Error *err) {
    AUTO_JSON json_t *body = READ_BODY(request, "name", "password");
    if (!body)
        return true;
    Credentials new = {request_product(request)->id};
    const char *password = json_text_at(body, "password", "");
    if (!name_parse(json_text_at(body, "name", ""), &new.name, err))
        return request_refuse(request, 400, "bad_name", "%s", err->message);
    if (!password_check_strength(password, err))
        return request_refuse(request, 400, "bad_password", "%s", err->message);
    if (!password_hash(password, new.password_hash, err) ||
        !db_write(request_server(request)->db, store_account, &new, err))
        return false;
    if (!*new.token)
        return request_refuse(request, 409, "name_taken", "That name is taken. Choose another.");
    return reply_session(request, 201, new.name.text, new.token);
}

static bool log_in(Request *request, Error *err) {
    AUTO_JSON json_t *body = READ_BODY(request, "name", "password");
    if (!body)
        return true;
    Account account = name_look_up(request_db(request), request_product(request)->id,
                                   json_text_at(body, "name", ""));
    bool accepted;
    if (!session_check_password(request, &account, json_text_at(body, "password", ""), &accepted,
                                err))
        return false;
    char token[TOKEN_TEXT_SIZE];
    return !accepted || (session_open(request, &account, ROLE_PLAYER, token, err) &&
                         reply_session(request, 200, account.name, token));
}

static Account own_account(Request *request) {
    return db_account(request_db(request), request_token(request).account);
}

static bool store_password(DbConnection *connection, void *context, Error *err UNUSED) {
    Credentials *new = context;
    int64_t id = new->account.id;
    if (!text_equal(db_account(connection, id).password_hash, new->account.password_hash))
        return true;
    db_account_set_password(connection, id, new->password_hash);
    db_token_issue(connection, &(TokenDef){new->product, ROLE_PLAYER, id}, new->token);
    return true;
}

static bool password_change(Request *request, Error *err) {
    AUTO_JSON json_t *body = READ_BODY(request, "password", "new_password");
    if (!body)
        return true;
    const char *password = json_text_at(body, "new_password", "");
    if (!password_check_strength(password, err))
        return request_refuse(request, 400, "bad_password", "%s", err->message);
    Credentials new = {request_product(request)->id, .account = own_account(request)};
    bool accepted;
    if (!session_check_password(request, &new.account, json_text_at(body, "password", ""),
                                &accepted, err))
        return false;
    return !accepted || (password_hash(password, new.password_hash, err) &&
                         db_write(request_server(request)->db, store_password, &new, err) &&
                         reply_session(request, 200, new.account.name, new.token));
}

static bool reply_done(Request *request, const char *message) {
    return request_reply_json(request, 200, json_pack("{ss}", "message", message));
}

static bool log_out(Request *request, Error *err) {
    return session_close(request, err) && reply_done(request, "Logged out.");
}

static bool revoke_all(DbConnection *connection, void *request, Error *err UNUSED) {
    db_tokens_revoke_all(connection, request_token(request).account);
    return true;
}

static bool log_out_everywhere(Request *request, Error *err) {
    return db_write(request_server(request)->db, revoke_all, request, err) &&
           reply_done(request, "Logged out everywhere.");
}

static json_t *describe(const Account *account) {
    return json_pack("{ss sI sb sb}", "name", account->name, "created_ms",
                     (json_int_t)account->created_ms, "banned", account->banned, "operator",
                     account->is_operator);
}

static bool account_get(Request *request, Error *err UNUSED) {
    Account account = own_account(request);
    return request_reply_json(request, 200, describe(&account));
}

bool account_reply_export(Request *request, const Account *account) {
    DbConnection *db = request_db(request);
    request_add_header(request, "Content-Disposition", "attachment; filename=\"account.json\"");
    return request_reply_json(request, 200,
                              json_pack("{ss si ss so so so so so}", "format", "kerbside-account",
                                        "version", 1, "product", request_product(request)->name,
                                        "account", describe(account), "sessions",
                                        db_account_tokens(db, account->id), "runs",
                                        db_runs_of(db, account->id, true, -1, 0), "moderation",
                                        db_audit_about(db, account->id), "online_races",
                                        db_races_of(db, account->id, -1, 0)));
}

static bool account_export(Request *request, Error *err UNUSED) {
    Account account = own_account(request);
    return account_reply_export(request, &account);
}

static bool erase_account(DbConnection *connection, void *request, Error *err UNUSED) {
    db_account_delete(connection, request_token(request).account);
    return true;
}

static bool account_delete(Request *request, Error *err) {
    AUTO_JSON json_t *body = READ_BODY(request, "password");
    if (!body)
        return true;
    Account account = own_account(request);
    bool accepted;
    if (!session_check_password(request, &account, json_text_at(body, "password", ""), &accepted,
                                err))
        return false;
    return !accepted || (db_write(request_server(request)->db, erase_account, request, err) &&
                         reply_done(request, "The account and all of its runs are deleted."));
}

const Route ACCOUNT_ROUTES[] = {
    {"POST", "/:product/json/accounts", account_create, "Create an account", ACCESS_ANYONE,
     ON_PASSWORD_WORKER, LIMIT_SIGN_UP, .max_body_bytes = MAX_BODY_BYTES,
     .body_schema = "Credentials", .reply_schema = "Session", .status = 201},
    {"POST", "/:product/json/login", log_in, "Log in", ACCESS_ANYONE, ON_PASSWORD_WORKER,
     LIMIT_LOGIN, .max_body_bytes = MAX_BODY_BYTES, .body_schema = "Credentials",
     .reply_schema = "Session"},
    {"POST", "/:product/json/logout", log_out, "Revoke this token", ACCESS_PLAYER, ON_WORKER,
     .max_body_bytes = MAX_BODY_BYTES, .reply_schema = "Done"},
    {"POST", "/:product/json/logout-everywhere", log_out_everywhere,
     "Revoke all of the account's tokens", ACCESS_PLAYER, ON_WORKER,
     .max_body_bytes = MAX_BODY_BYTES, .reply_schema = "Done"},
    {"GET", "/:product/json/account", account_get, "The account that the token belongs to",
     ACCESS_PLAYER, .reply_schema = "Account"},
    {"POST", "/:product/json/account/password", password_change,
     "Change the password, revoke every token and get a new one", ACCESS_PLAYER, ON_PASSWORD_WORKER,
     LIMIT_LOGIN, .max_body_bytes = MAX_BODY_BYTES, .body_schema = "PasswordChange",
     .reply_schema = "Session"},
    {"GET", "/:product/json/account/export", account_export,
     "Everything that is stored about the account", ACCESS_PLAYER, ON_WORKER, LIMIT_EXPORT,
     .reply_schema = "Export"},
    {"POST", "/:product/json/account/delete", account_delete,
     "Delete the account and all of its runs, for good", ACCESS_PLAYER, ON_PASSWORD_WORKER,
     LIMIT_LOGIN, .max_body_bytes = MAX_BODY_BYTES, .body_schema = "Password",
     .reply_schema = "Done"},
    {0},
};
