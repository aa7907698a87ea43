/* A player's account page. Each form carries the name and the password, so it needs no session. */
#include "common/text.h"
#include "webd/api/api.h"
#include "webd/api/sessions.h"
#include "webd/names.h"
#include "webd/passwords.h"
#include "webd/site/form.h"
#include "webd/site/site.h"

static const char WRONG_LOGIN[] = "The name or the password is wrong.";

/* `kind` is "message" or "failure". */
static bool show(Request *request, unsigned status, const char *kind, const char *text) {
    json_t *model = page_new(request, "account", "Your account");
    if (kind)
        row_set(model, "outcome", json_pack("{ss}", kind, text));
    row_set_flag(model, "private", request_is_private(request));
    return page_reply(request, status, "account.html", model);
}

static bool account_page(Request *request, Error *err UNUSED) {
    return show(request, 200, NULL, NULL);
}

typedef struct {
    const Account *account;
    enum { SET_PASSWORD, LOG_OUT, ERASE } kind;
    const char *message;
    char password_hash[PASSWORD_HASH_SIZE];
    bool made;
} Change;

/* Not made if the password changed, or the account went, while it was being checked. */
static bool store_change(DbConnection *connection, void *context, Error *err UNUSED) {
    Change *change = context;
    int64_t id = change->account->id;
    change->made =
        text_equal(db_account(connection, id).password_hash, change->account->password_hash);
    if (!change->made)
        return true;
    if (change->kind == SET_PASSWORD)
        db_account_set_password(connection, id, change->password_hash);
    else if (change->kind == LOG_OUT)
        db_tokens_revoke_all(connection, id);
    else
        db_account_delete(connection, id);
    return true;
}

static bool make_change(Request *request, Change *change, Error *err) {
    if (!db_write(request_server(request)->db, store_change, change, err))
        return false;
    return change->made ? show(request, 200, "message", change->message)
                        : show(request, 403, "failure", WRONG_LOGIN);
}

static bool change_password(Request *request, const Account *account, const json_t *form,
                            Error *err) {
    const char *password = json_text_at(form, "new_password", "");
    if (!password_check_strength(password, err))
        return show(request, 400, "failure", err->message);
    if (!text_equal(password, json_text_at(form, "new_password_again", "")))
        return show(request, 400, "failure", "The two new passwords differ.");
    Change change = {account, SET_PASSWORD, "Your password is changed. Log in again in the game."};
    return password_hash(password, change.password_hash, err) && make_change(request, &change, err);
}

static bool act(Request *request, const Account *account, const json_t *form, Error *err) {
    const char *verb = json_text_at(form, "verb", "");
    if (text_equal(verb, "export"))
        return account_reply_export(request, account);
    if (text_equal(verb, "password"))
        return change_password(request, account, form, err);
    if (text_equal(verb, "logout-everywhere"))
        return make_change(request, &(Change){account, LOG_OUT, "Logged out everywhere."}, err);
    if (!text_equal(verb, "delete"))
        return show(request, 400, "failure", "Use one of the forms on this page.");
    if (!json_object_get(form, "confirmed"))
        return show(request, 400, "failure", "Tick the box to confirm the deletion.");
    return make_change(
        request, &(Change){account, ERASE, "The account and all of its runs are deleted."}, err);
}

static bool account_post(Request *request, Error *err) {
    if (!form_may_carry_password(request))
        return show(request, 403, "failure", "Use the forms on this page, over HTTPS.");
    AUTO_JSON json_t *form = form_read(request);
    Account account;
    bool accepted;
    if (!form_check_login(request, form, &account, &accepted, err))
        return false;
    if (accepted)
        return act(request, &account, form, err);
    return request_reply_status(request) == 429 || show(request, 403, "failure", WRONG_LOGIN);
}

const Route ACCOUNT_PAGES[] = {
    {"GET", "/:product/account", account_page, "How to join, and forms for one's own account",
     ACCESS_ANYONE, .produces = TYPE_HTML},
    {"POST", "/:product/account", account_post,
     "Change the password, log out everywhere, delete the account, or export it as JSON",
     ACCESS_ANYONE, ON_PASSWORD_WORKER, LIMIT_LOGIN, FORM, .produces = TYPE_HTML},
    {0},
};
