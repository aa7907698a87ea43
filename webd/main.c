/* kerbside-webd: its commands, and the daemon's life from start to signal. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "webd/admin/client.h"
#include "webd/admin/offline.h"
#include "webd/http/http.h"
#include "webd/log.h"
#include "webd/readiness.h"
#include "webd/server.h"
#include "webd/verify/verification.h"

static const char PROGRAM[] = "kerbside-webd";

enum { DRAIN_POLL_NS = 10000000 };

/* Waits for the requests that are under way, until --stop-timeout or a second signal. */
static void drain(Server *server, const sigset_t *stop_signals) {
    verification_cancel(server->verification);
    double until_s = clock_seconds() + server->options.stop_timeout_s;
    int64_t unfinished = http_drain(server->http);
    log_event("info", "stopping", json_pack("{sI}", "requests", (json_int_t)unfinished));
    while (unfinished > 0 && clock_seconds() < until_s &&
           sigtimedwait(stop_signals, NULL, &(struct timespec){0, DRAIN_POLL_NS}) < 0)
        unfinished = http_drain(server->http);
    if (unfinished > 0)
        log_event("warning", "cut off", json_pack("{sI}", "requests", (json_int_t)unfinished));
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
    signal(SIGXFSZ, SIG_IGN); /* a quota on file size is then a full disk like any other */

    bool logs_json = text_equal(server->options.log_format, "json");
    log_set_json(logs_json);
    Error err;
    bool started = server_start(server, &err);
    if (started) {
        log_event("info", "started",
                  json_pack("{ss ss ss}", "version", KERBSIDE_VERSION, "role", server->options.role,
                            "url", http_url(server->http)));
        printf("listening on %s\n", http_url(server->http));
        fflush(stdout);
        readiness_announce();
        int received;
        sigwait(&stop_signals, &received);
        drain(server, &stop_signals);
    }
    server_stop(server);
    if (started)
        return EXIT_SUCCESS;
    if (!logs_json)
        return cli_fail(PROGRAM, false, &err);
    log_error("%s", err.message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc > 1 && text_equal(argv[1], "admin"))
        return admin_main(argc - 1, argv + 1);
    if (argc > 1 && offline_has_verb(argv[1]))
        return offline_main(argc, argv);
    Server server = {0};
    Error err;
    int status = options_parse(&server.options, argc, argv, &err) ? serve(&server)
                                                                  : cli_fail(PROGRAM, false, &err);
    options_free(&server.options);
    return status;
}
