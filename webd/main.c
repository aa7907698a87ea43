/* kerbside-webd: the command line, and the daemon's life from start to signal. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text.h"
#include "webd/admin/client.h"
#include "webd/http/http.h"
#include "webd/log.h"
#include "webd/server.h"

static const char PROGRAM[] = "kerbside-webd";

static const char USAGE[] =
    "Serves a game's releases, accounts, physics-verified scoreboards and website.\n\n"
    "  kerbside-webd --data DIR [--listen HOST:PORT] [--repo FOLDER]... [OPTION]...\n"
    "  kerbside-webd admin --data DIR VERB      manage a running daemon; see admin --help\n";

static const char EXAMPLES[] =
    "  kerbside-webd --data site --listen 127.0.0.1:8080 --repo ~/games/kerbside\n"
    "  kerbside-webd --data /var/lib/kerbside --public-url https://play.example.org \\\n"
    "                --trusted-proxy 127.0.0.1\n";

static void parse_options(Options *options, int argc, char **argv) {
    const CliOption table[] = {
        {"data", "DIR", "where the database and pushed releases are kept", .text = &options->data},
        {"listen", "HOST:PORT", "default 127.0.0.1:8080; port 0 picks a free one",
         .text = &options->listen},
        {"repo", "FOLDER", "serve this notgit folder's releases", .list = &options->repos},
        {"verifier", "PROGRAM", "verify runs with it; the last one given sets the boards",
         .list = &options->verifiers},
        {"public-url", "URL", "the site's address as players see it", .text = &options->public_url},
        {"trusted-proxy", "ADDRESS", "believe its X-Forwarded-For and X-Forwarded-Proto",
         .list = &options->trusted_proxies},
        {"allow-bots", NULL, "rank laps driven by AI, labelled", .flag = &options->allow_bots},
        {"hold-flagged", NULL, "rank a flagged run only once it is approved",
         .flag = &options->hold_flagged},
        {"no-rate-limit", NULL, "turn rate limits off", .flag = &options->no_rate_limit},
        {"threads", "N", "event threads; default one on each core that is not verifying",
         .integer = &options->threads, .min = 1, .max = 256},
        {"database", "URL", "default sqlite:DIR/webd.sqlite", .text = &options->database},
        {"request-timeout", "SECONDS", "to send a request's headers; default 10",
         .number = &options->request_timeout_s, .min = 0.1, .max = 3600},
        {"verify-jobs", "N", "runs verified at once; default half the cores",
         .integer = &options->verify_jobs, .min = 1, .max = 256},
        {"verify-timeout", "SECONDS", "for one run; default 120",
         .number = &options->verify_timeout_s, .min = 0.1, .max = 86400},
        {"verify-memory", "MB", "for one run; default 1024", .integer = &options->verify_memory_mb,
         .min = 16, .max = 1 << 20},
        {"rules-wait", "SECONDS", "how long a run waits for its verifier; default 3 days",
         .number = &options->rules_wait_s, .min = 0, .max = 1e9},
        {0},
    };
    CliWords words = cli_parse(&(CliDef){PROGRAM, USAGE, table, EXAMPLES}, argc, argv);
    if (words.count > 0)
        cli_usage_error(PROGRAM, "unexpected '%s'; operator commands start with 'admin'",
                        words.items[0]);
    if (!options->data)
        cli_usage_error(PROGRAM, "--data DIR is required");
}

static int serve(Server *server) {
    /* Blocked before any thread starts, so that only sigwait() sees them. */
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    Error err;
    bool started = server_start(server, &err);
    if (started) {
        printf("listening on %s\n", http_url(server->http));
        fflush(stdout);
        int received;
        sigwait(&stop_signals, &received);
        log_info("stopping");
    }
    server_stop(server);
    return started ? EXIT_SUCCESS : cli_fail(PROGRAM, false, &err);
}

int main(int argc, char **argv) {
    if (argc > 1 && text_equal(argv[1], "admin"))
        return admin_main(argc - 1, argv + 1);
    Server server = {
        .options.listen = "127.0.0.1:8080",
        .options.request_timeout_s = 10,
        .options.verify_timeout_s = 120,
        .options.verify_memory_mb = 1024,
        .options.rules_wait_s = 3 * 86400,
    };
    parse_options(&server.options, argc, argv);
    return serve(&server);
}
