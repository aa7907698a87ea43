#include "game/app/online/account.h"

#include <string.h>
#include <time.h>

#include "common/text.h"
#include "game/app/online/outbox.h"
#include "game/app/player_file.h"
#include "game/sim/content.h"

enum { ACCOUNTS_FORMAT_VERSION = 1 };

static const char ACCOUNTS_FILE[] = "accounts.json";

static bool read_accounts(json_t **out, Error *err) {
    AUTO_FREE char *path = player_path(ACCOUNTS_FILE);
    if (!player_file_read(ACCOUNTS_FILE, ACCOUNTS_FORMAT_VERSION, out, err))
        return false;
    *out = *out ?: json_pack("{si s{}}", "version", ACCOUNTS_FORMAT_VERSION, "servers");
    if (json_integer_at(*out, "version") < 1 || !json_is_object(json_object_get(*out, "servers")))
        return error_set(err, "%s is damaged; remove it, and log in again", path);
    return true;
}

/* With NULL, it forgets the server's account. */
static bool keep_account(const char *server, const char *name, const char *token, Error *err) {
    AUTO_JSON json_t *accounts = NULL;
    if (!read_accounts(&accounts, err))
        return false;
    json_t *servers = json_object_get(accounts, "servers");
    if (token)
        json_object_set_new(servers, server, json_pack("{ss ss}", "name", name, "token", token));
    else
        json_object_del(servers, server);
    return player_file_write(ACCOUNTS_FILE, accounts, 0600, err);
}

bool account_find(const char *server, Account *account, Error *err) {
    AUTO_JSON json_t *json = NULL;
    *account = (Account){0};
    if (!read_accounts(&json, err))
        return false;
    const json_t *entry = json_object_get(json_object_get(json, "servers"), server);
    text_store(account->name, sizeof account->name, json_text_at(entry, "name", ""));
    text_store(account->token, sizeof account->token, json_text_at(entry, "token", ""));
    return true;
}

typedef struct {
    AccountRequest *request;
    Account account; /* as it was */
    const atomic_bool *cancelled;
    ApiAnswer answer;
} Errand;

static bool ask(Errand *errand, ApiCall call, Error *err) {
    call.cancelled = errand->cancelled;
    if (api_call(&errand->request->server, &call, &errand->answer))
        return true;
    *err = errand->answer.error;
    return false;
}

static bool token_was_refused(const Errand *errand) {
    return text_equal(api_refusal_code(&errand->answer), "bad_token");
}

static bool sign_in(Errand *errand, Error *outcome) {
    AccountRequest *request = errand->request;
    AUTO_JSON json_t *credentials =
        json_pack("{ss ss}", "name", request->name, "password", request->password);
    if (!credentials)
        return error_set(outcome, "the name and the password must be UTF-8");
    const char *path = request->verb == ACCOUNT_CREATE ? "accounts" : "login";
    if (!ask(errand, (ApiCall){path, .json = credentials}, outcome))
        return false;
    const char *name = json_text_at(errand->answer.json, "name", NULL);
    const char *token = json_text_at(errand->answer.json, "token", NULL);
    if (!name || !token)
        return error_set(outcome, "%s did not answer as a Kerbside server does",
                         request->server.url);
    text_store(request->name, sizeof request->name, name);
    error_format(outcome, "Welcome, %s. Results are sent only while sharing is on.", name);
    return keep_account(request->server.url, name, token, outcome);
}

/* The token goes from this machine even when the server cannot be told. */
static bool log_out(Errand *errand, Error *outcome) {
    if (!keep_account(errand->request->server.url, NULL, NULL, outcome))
        return false;
    bool told =
        ask(errand, (ApiCall){"logout", errand->account.token, .bytes = &(Buffer){0}}, outcome) ||
        token_was_refused(errand);
    error_format(outcome, "%s",
                 told ? "Logged out."
                      : "Logged out here. The server could not be told: to end the session there "
                        "too, log out everywhere on its Account page.");
    return true;
}

static bool export_account(Errand *errand, Error *outcome) {
    if (!ask(errand, (ApiCall){"account/export", errand->account.token}, outcome))
        return false;
    char name[64];
    struct tm now;
    strftime(name, sizeof name, "exports/account-%Y%m%d-%H%M%S.json",
             localtime_r(&(time_t){time(NULL)}, &now));
    AUTO_FREE char *path = player_path(name);
    error_format(outcome, "All that the server holds about you is now in %s", path);
    return player_file_write(name, errand->answer.json, 0600, outcome);
}

static bool delete_account(Errand *errand, Error *outcome) {
    const char *server = errand->request->server.url;
    AUTO_JSON json_t *proof = json_pack("{ss}", "password", errand->request->password);
    if (!proof)
        return error_set(outcome, "the password must be UTF-8");
    if (!ask(errand, (ApiCall){"account/delete", errand->account.token, proof}, outcome))
        return false;
    error_format(outcome, "The account %s and all its runs have been deleted.",
                 errand->account.name);
    return keep_account(server, NULL, NULL, outcome) &&
           outbox_empty_for(server, errand->account.name, outcome);
}

bool account_carry_out(AccountRequest *request, const atomic_bool *cancelled) {
    static bool (*const VERBS[])(Errand *, Error *) = {[ACCOUNT_CREATE] = sign_in,
                                                       [ACCOUNT_LOG_IN] = sign_in,
                                                       [ACCOUNT_LOG_OUT] = log_out,
                                                       [ACCOUNT_EXPORT] = export_account,
                                                       [ACCOUNT_DELETE] = delete_account};
    Errand errand = {request, .cancelled = cancelled};
    /* Read first, so that a token is never fetched with nowhere to keep it. */
    request->succeeded = account_find(request->server.url, &errand.account, &request->outcome) &&
                         VERBS[request->verb](&errand, &request->outcome);
    if (!request->succeeded && token_was_refused(&errand) &&
        keep_account(request->server.url, NULL, NULL, &request->outcome))
        error_format(&request->outcome, "Your session has ended. Log in again.");
    explicit_bzero(request->password, sizeof request->password);
    api_answer_free(&errand.answer);
    return request->succeeded;
}
