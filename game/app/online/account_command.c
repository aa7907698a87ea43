#include "game/app/online/account_command.h"

#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/text.h"
#include "game/app/online/account.h"
#include "game/app/online/outbox.h"
#include "game/app/program.h"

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

static bool sign_in(const char *verb, const char *name, const char *given_server, json_t *report,
                    Error *err) {
    Settings settings;
    if (!settings_require(&settings, err))
        return false;
    AccountRequest request = {text_equal(verb, "create") ? ACCOUNT_CREATE : ACCOUNT_LOG_IN,
                              server_from(&settings, given_server)};
    const char *server = request.server.url;
    if (!server[0])
        cli_usage_error(PROGRAM, "the updater did not install this copy, so give --server URL");
    if (!text_store(request.name, sizeof request.name, name))
        return error_set(err, "the name is longer than %d bytes", PLAYER_NAME_BYTES - 1);
    if (!read_password(request.password, err))
        return false;
    if (!account_carry_out(&request, NULL))
        return error_set(err, "%s", request.outcome.message);
    json_object_update_new(report, json_pack("{ss ss sb}", "name", request.name, "server", server,
                                             "share_scores", settings.share_scores));
    AUTO_FREE char *usual_server = settings_server(&settings, NULL);
    return usual_server || settings_change("server", json_string(server), err);
}

/* Turning it on is pointless while a fault in the settings would keep it off. */
static bool set_sharing(bool on, json_t *report, Error *err) {
    Settings settings;
    json_object_set_new(report, "share_scores", json_boolean(on));
    return (!on || settings_require(&settings, err)) &&
           settings_change("share_scores", json_boolean(on), err) && (on || outbox_empty(err));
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
