#include "game/app/account.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/file.h"
#include "common/http.h"
#include "common/text.h"
#include "game/app/program.h"
#include "game/app/settings.h"
#include "game/sim/content.h"

enum { ACCOUNTS_FORMAT_VERSION = 1, ACCOUNTS_MAX_BYTES = 1 << 20, PASSWORD_BYTES = 2048 };

static bool read_accounts(const char *path, json_t **out, Error *err) {
    if (!file_exists(AT_FDCWD, path)) {
        *out = json_pack("{si s{}}", "version", ACCOUNTS_FORMAT_VERSION, "servers");
        return true;
    }
    if (!json_read_file(AT_FDCWD, path, ACCOUNTS_MAX_BYTES, out, err))
        return false;
    if (json_integer_value(json_object_get(*out, "version")) != ACCOUNTS_FORMAT_VERSION ||
        !json_is_object(json_object_get(*out, "servers")))
        return error_set(err, "%s is damaged, or from a newer Kerbside", path);
    return true;
}

bool account_find(const char *server, Account *account, Error *err) {
    AUTO_FREE char *path = player_path("accounts.json");
    AUTO_JSON json_t *json = NULL;
    if (!read_accounts(path, &json, err))
        return false;
    const json_t *entry = json_object_get(json_object_get(json, "servers"), server);
    text_store(account->name, sizeof account->name, json_text_at(entry, "name", ""));
    text_store(account->token, sizeof account->token, json_text_at(entry, "token", ""));
    return true;
}

static bool read_password(char *password, Error *err) {
    struct termios shown, hidden;
    bool terminal = tcgetattr(STDIN_FILENO, &shown) == 0;
    if (terminal) {
        hidden = shown;
        hidden.c_lflag = (hidden.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &hidden);
        fputs("Password: ", stderr);
    }
    bool read = fgets(password, PASSWORD_BYTES, stdin) != NULL;
    if (terminal)
        tcsetattr(STDIN_FILENO, TCSANOW, &shown);
    password[read ? strcspn(password, "\r\n") : 0] = '\0';
    return password[0] || error_set(err, "no password was given on standard input");
}

static bool ask_for_token(const char *url, const char *name, bool allow_plain_http, json_t **answer,
                          Error *err) {
    char password[PASSWORD_BYTES];
    if (!read_password(password, err))
        return false;
    AUTO_JSON json_t *credentials = json_pack("{ss ss}", "name", name, "password", password);
    OPENSSL_cleanse(password, sizeof password);
    if (!credentials)
        return error_set(err, "the name and the password must be UTF-8");
    AUTO(buffer_free) Buffer body = {0};
    AUTO(http_reply_free) HttpReply reply = {0};
    json_append(&body, credentials);
    HttpRequest request = {url, .body = body.data, .body_size = body.size, .secret = true,
                           .allow_plain_http = allow_plain_http};
    if (!http_send(&request, &reply, err))
        return false;
    if (reply.status / 100 != 2)
        return http_refusal(&reply, err);
    if (!json_parse(reply.body.data, reply.body.size, answer, err) ||
        !json_text_at(*answer, "token", NULL))
        return error_set(err, "%s did not answer as a Kerbside server does", url);
    return true;
}

static bool sign_in(const char *verb, const char *name, const char *given_server, json_t *report,
                    Error *err) {
    Settings settings;
    if (!settings_require(&settings, err))
        return false;
    AUTO_FREE char *server = settings_server(&settings, given_server);
    if (!server)
        cli_usage_error(PROGRAM, "the updater did not install this copy, so give --server URL");
    /* Read first, so that a token is never fetched with nowhere to keep it. */
    AUTO_FREE char *path = player_path("accounts.json");
    AUTO_FREE char *folder = path_parent(path);
    AUTO_JSON json_t *accounts = NULL;
    if (!read_accounts(path, &accounts, err) || !folder_create(AT_FDCWD, folder, 0700, err))
        return false;
    AUTO_FREE char *url =
        text_format("%s/json/%s", server, text_equal(verb, "create") ? "accounts" : "login");
    AUTO_JSON json_t *answer = NULL;
    if (!ask_for_token(url, name, settings.allow_plain_http, &answer, err))
        return false;
    name = json_text_at(answer, "name", name);
    json_object_set_new(
        json_object_get(accounts, "servers"), server,
        json_pack("{ss ss}", "name", name, "token", json_text_at(answer, "token", "")));
    if (!json_write_file(AT_FDCWD, path, accounts, 0600, err))
        return false;
    json_object_update_new(report, json_pack("{ss ss sb}", "name", name, "server", server,
                                             "share_scores", settings.share_scores));
    AUTO_FREE char *usual_server = settings_server(&settings, NULL);
    return usual_server || settings_change("server", json_string(server), err);
}

/* Turning it on is pointless while a fault in the settings would keep it off. */
static bool set_sharing(bool on, json_t *report, Error *err) {
    Settings settings;
    json_object_set_new(report, "share_scores", json_boolean(on));
    return (!on || settings_require(&settings, err)) &&
           settings_change("share_scores", json_boolean(on), err);
}

static void print_report(const json_t *report) {
    Error line;
    if (json_object_get(report, "name")) {
        /* Through an Error, which keeps a server's control characters off the terminal. */
        error_format(&line, "Logged in as %s at %s.", json_text_at(report, "name", ""),
                     json_text_at(report, "server", ""));
        puts(line.message);
    }
    puts(json_is_true(json_object_get(report, "share_scores"))
             ? "Sharing is on: each ranked race that you finish is posted as a replay (track, car, "
               "inputs,\n"
               "poses and times) under your account's name."
             : "Sharing is off: nothing is posted. 'kerbside account share on' turns it on.");
}

int account_command(const CliWords *words, const char *server, bool json) {
    const char *verb = words->count == 3 ? words->items[1] : "", *argument = words->items[2];
    AUTO_JSON json_t *report = json_object();
    Error err;
    bool done;
    if (text_equal(verb, "create") || text_equal(verb, "login")) {
        done = sign_in(verb, argument, server, report, &err);
    } else if (text_equal(verb, "share") &&
               (text_equal(argument, "on") || text_equal(argument, "off"))) {
        done = set_sharing(text_equal(argument, "on"), report, &err);
    } else {
        cli_usage_error(PROGRAM,
                        "expected account create NAME, account login NAME or account share on|off");
    }
    if (!done)
        return cli_fail(PROGRAM, json, &err);
    if (json)
        json_print(report);
    else
        print_report(report);
    return EXIT_SUCCESS;
}
