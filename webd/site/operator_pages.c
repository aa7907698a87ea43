/* The operator's area: the admin commands, behind a login and as forms. */
#include <openssl/crypto.h>
#include <string.h>

#include "common/text.h"
#include "webd/admin/commands.h"
#include "webd/api/filters.h"
#include "webd/api/sessions.h"
#include "webd/names.h"
#include "webd/site/form.h"
#include "webd/site/run_page.h"
#include "webd/site/site.h"

enum { PAGE_ROWS = 50 };

/* A page shows what some commands list. The first list is the one that is paged. */
typedef struct {
    const char *name, *title, *template;
    const char *verbs[4];
} Section;

static const Section SECTIONS[] = {
    {"flagged", "Flagged runs", "operator_flagged.html", {"flagged"}},
    {"hidden", "Hidden runs", "operator_hidden.html", {"hidden"}},
    {"queue", "Queue", "operator_queue.html", {"queue", "verifier list"}},
    {"rejected", "Rejected runs", "operator_rejected.html", {"rejected"}},
    {"bans", "Bans", "operator_bans.html", {"banned"}},
    {"tokens", "Tokens", "operator_tokens.html", {"token list"}},
    {"audit", "Audit log", "operator_audit.html", {"audit"}},
};

/* Another site cannot read the cookie, so it cannot forge a form that carries this. */
static char *form_key(const Request *request, char hex[SHA256_HEX_SIZE]) {
    AUTO_FREE char *text = text_format("form:%s", request_cookie(request, "session"));
    Sha256 hash = sha256_of(text, strlen(text));
    return hex_encode(&hash, sizeof hash, hex);
}

static bool accept_form(Request *request, const json_t *form) {
    char expected[SHA256_HEX_SIZE];
    const char *key = json_text_at(form, "key", "");
    if (strlen(key) == SHA256_HEX_SIZE - 1 &&
        CRYPTO_memcmp(key, form_key(request, expected), SHA256_HEX_SIZE) == 0)
        return true;
    return !request_refuse(request, 403, "stale_form",
                           "That form is not from this session. Reload its page and try again.");
}

static json_t *operator_page_new(Request *request, const Section *section) {
    json_t *model = page_new(request, "operator", section ? section->title : NULL);
    json_t *tabs = json_array();
    for (const Section *each = SECTIONS; each < SECTIONS + COUNT_OF(SECTIONS); each++)
        json_array_append_new(tabs, json_pack("{ss ss sb}", "name", each->name, "title",
                                              each->title, "chosen", each == section));
    char key[SHA256_HEX_SIZE];
    Account account = db_account(request_db(request), request_token(request).account);
    row_set(
        model, "operator",
        json_pack("{ss ss so}", "name", account.name, "key", form_key(request, key), "tabs", tabs));
    return model;
}

static Invocation invocation_for(const Request *request) {
    return (Invocation){request_server(request), request_product(request),
                        request_token(request).account};
}

static bool add_lists(Request *request, const Section *section, json_t *model, Error *err) {
    for (int i = 0; section->verbs[i]; i++) {
        Invocation call = invocation_for(request);
        call.limit = PAGE_ROWS + 1;
        call.offset = request_integer(request, &OFFSET);
        bool listed = command_run(command_find(section->verbs[i]), &call, err);
        AUTO_JSON json_t *result = call.result;
        if (!listed)
            return false;
        json_object_update(model, result);
    }
    const char *paged = json_object_get(model, "runs") ? "runs" : "entries";
    if (json_object_get(model, paged))
        page_add_list(model, request, paged, json_incref(json_object_get(model, paged)),
                      request_integer(request, &OFFSET), PAGE_ROWS);
    return true;
}

/* {message, token} or {failure}; or NULL if the database is unavailable. */
static json_t *run_form(Request *request, const json_t *form, Error *err) {
    const Command *command = command_find(json_text_at(form, "verb", ""));
    if (!command || !command->on_website)
        return json_pack("{ss}", "failure", "That cannot be done from the website.");
    Invocation call = invocation_for(request);
    call.argument = json_text_at(form, "argument", "");
    call.note = json_text_at(form, "note", NULL);
    call.role = json_text_at(form, "role", NULL);
    if (command_run(command, &call, err))
        return call.result;
    json_decref(call.result);
    text_make_printable(err->message);
    return db_error_is_temporary(err) ? NULL : json_pack("{ss}", "failure", err->message);
}

static bool show_section(Request *request, const json_t *form, Error *err) {
    const Section *section = SECTIONS;
    while (!text_equal(section->name, request_parameter(request, "section")))
        if (++section == SECTIONS + COUNT_OF(SECTIONS))
            return request_refuse(request, 404, "not_found",
                                  "The operator's area has no such page.");
    json_t *outcome = form ? run_form(request, form, err) : NULL;
    if (form && !outcome)
        return false;
    unsigned status = json_object_get(outcome, "failure") ? 400 : 200;
    AUTO_JSON json_t *model = operator_page_new(request, section);
    row_set(model, "outcome", outcome);
    return add_lists(request, section, model, err) &&
           page_reply(request, status, section->template, STEAL(model));
}

static bool section_get(Request *request, Error *err) {
    return show_section(request, NULL, err);
}

static bool section_post(Request *request, Error *err) {
    AUTO_JSON json_t *form = form_read(request);
    return !accept_form(request, form) || show_section(request, form, err);
}

static bool review_page(Request *request, Error *err) {
    RunFacts facts = filter_run(request);
    if (!facts.id)
        return true;
    AUTO_JSON json_t *model = operator_page_new(request, NULL);
    row_set_flag(model, "banned", db_account(request_db(request), facts.account).banned);
    return run_page_fill(request, &facts, model, err) &&
           page_reply(request, 200, "run.html", STEAL(model));
}

static bool go_to(Request *request, const char *page) {
    AUTO_FREE char *location = text_format("/%s/operator/%s", request_product(request)->name, page);
    return request_redirect(request, 303, location);
}

/* Runs are of no interest on the site of a product that has no boards. */
static bool go_to_first_page(Request *request) {
    AUTO_JSON json_t *frame = page_new(request, NULL, NULL);
    return go_to(request, row_flag(frame, "racing") ? SECTIONS[0].name : "tokens");
}

static bool entrance(Request *request, Error *err UNUSED) {
    return go_to_first_page(request);
}

static bool show_login(Request *request, unsigned status, const char *failure) {
    json_t *model = page_new(request, "operator", "Operator's login");
    row_set_text(model, "failure", failure);
    row_set_flag(model, "private", request_is_private(request));
    request_add_header(request, "X-Robots-Tag", "noindex");
    return page_reply(request, status, "operator_login.html", model);
}

static bool login_get(Request *request, Error *err UNUSED) {
    return show_login(request, 200, NULL);
}

static void set_session_cookie(Request *request, const char *token, int lifetime_s) {
    bool secure = text_starts_with(request_base_url(request), "https:");
    AUTO_FREE char *cookie =
        text_format("session=%s; Path=/%s/operator; Max-Age=%d; HttpOnly; SameSite=Strict%s", token,
                    request_product(request)->name, lifetime_s, secure ? "; Secure" : "");
    request_add_header(request, "Set-Cookie", cookie);
}

static bool login_post(Request *request, Error *err) {
    if (!form_may_carry_password(request))
        return show_login(request, 403, "Log in from this page, over HTTPS.");
    AUTO_JSON json_t *form = form_read(request);
    Account account;
    bool accepted;
    char token[TOKEN_TEXT_SIZE] = "";
    if (!form_check_login(request, form, &account, &accepted, err) ||
        (accepted && !session_open(request, &account, ROLE_OPERATOR, token, err)))
        return false;
    if (request_reply_status(request) == 429)
        return true;
    if (!*token)
        return show_login(request, 403, "That is not an operator's name and password.");
    set_session_cookie(request, token, OPERATOR_SESSION_S);
    return go_to_first_page(request);
}

static bool logout_post(Request *request, Error *err) {
    AUTO_JSON json_t *form = form_read(request);
    if (!accept_form(request, form))
        return true;
    set_session_cookie(request, "", 0);
    return session_close(request, err) && go_to(request, "login");
}

const Route OPERATOR_PAGES[] = {
    {"GET", "/:product/operator", entrance, "The operator's area", .produces = TYPE_HTML,
     .status = 303},
    {"GET", "/:product/operator/login", login_get, "The operator's login form", ACCESS_ANYONE,
     .produces = TYPE_HTML},
    {"POST", "/:product/operator/login", login_post, "Start an operator's session", ACCESS_ANYONE,
     ON_PASSWORD_WORKER, LIMIT_LOGIN, FORM, .produces = TYPE_HTML, .status = 303},
    {"POST", "/:product/operator/logout", logout_post, "End an operator's session",
     .runs_on = ON_WORKER, FORM, .produces = TYPE_HTML, .status = 303},
    {"GET", "/:product/operator/runs/:id", review_page, "Any run, with a moderator's buttons",
     .runs_on = ON_WORKER, .query = QUERY(&VERSUS), .produces = TYPE_HTML},
    {"GET", "/:product/operator/:section", section_get,
     "flagged, hidden, queue, rejected, bans, tokens or audit", .runs_on = ON_WORKER,
     .query = QUERY(&OFFSET), .produces = TYPE_HTML},
    {"POST", "/:product/operator/:section", section_post, "Run a command, and show the section",
     .runs_on = ON_WORKER, FORM, .query = QUERY(&OFFSET), .produces = TYPE_HTML},
    {0},
};
