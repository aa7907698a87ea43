#include "webd/http/http.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "common/clock.h"
#include "common/text.h"
#include "webd/http/internal.h"
#include "webd/http/tls.h"

enum {
    MAX_CONNECTIONS = 50000,
    SPARE_DESCRIPTORS = 256,
    CONNECTION_MEMORY_BYTES = 16 << 10, /* also bounds a request's line and headers */
    STALLED_REPLY_TIMEOUT_S = 60,
};

const double DURATION_BOUNDS_S[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60};

static const struct {
    const char *name;
    int threads, max_waiting;
} POOLS[POOL_COUNT] = {
    [POOL_READS] = {"reads", 4, 2048},
    [POOL_WRITES] = {"writes", 8, 2048},
    [POOL_PASSWORDS] = {"passwords", 2, 128}, /* scrypt takes 32 MiB a thread */
};

/* Half of the descriptors, since a download holds a file open too. */
static unsigned connection_limit(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return MIN(MAX_CONNECTIONS, (MAX(files.rlim_cur, 512) - SPARE_DESCRIPTORS) / 2);
}

static enum MHD_Result admit_connection(void *context, const struct sockaddr *peer,
                                        socklen_t size UNUSED) {
    Http *http = context;
    Address address = address_of(peer);
    return http->server->options.no_rate_limit || address_is_localhost(&address) ||
           http_trusts(http, &address) || connections_has_room_for(http->connections, &address);
}

static void track_connection(void *context, struct MHD_Connection *connection, void **tracked,
                             enum MHD_ConnectionNotificationCode event) {
    Http *http = context;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        connections_remove(http->connections, *tracked);
        return;
    }
    int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    const struct sockaddr *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    *tracked = connections_add(http->connections, fd, address_of(peer),
                               clock_seconds() + http->server->options.request_timeout_s);
}

/* NULL unless it is a web address with nothing after its path. */
static const char *path_of_url(const char *url) {
    const char *host = text_starts_with(url, "https://")  ? url + strlen("https://")
                       : text_starts_with(url, "http://") ? url + strlen("http://")
                                                          : "";
    const char *path = strchrnul(host, '/');
    return path > host && !strpbrk(host, "?# '\"\t\r\n") ? path : NULL;
}

static bool read_options(Http *http, const Options *options, Error *err) {
    for (int i = 0; i < options->trusted_proxies.count; i++)
        if (!subnet_parse(options->trusted_proxies.items[i], &http->trusted_proxies[i]))
            return error_set(err, "--trusted-proxy is '%s', expected an IP address or ADDRESS/BITS",
                             options->trusted_proxies.items[i]);
    const char *path = options->public_url ? path_of_url(options->public_url) : "";
    if (!path || (*path && !text_equal(path, "/")))
        return error_set(err, "--public-url is '%s', expected https://HOST with no path",
                         options->public_url);
    if (options->objects_url && !path_of_url(options->objects_url))
        return error_set(err, "--objects-url is '%s', expected https://HOST or a folder on it",
                         options->objects_url);
    return !options->tls_certificate || tls_start(options->tls_certificate, options->tls_key, err);
}

static struct MHD_Daemon *start_daemon(Http *http, int listen_fd) {
    /* An operator who names the number of threads also decides where they run. */
    const Cores *cores = &http->server->cores;
    int64_t asked = http->server->options.threads,
            usual = http->server->options.serves ? CPU_COUNT(&cores->events) : 1,
            threads = asked ? asked : usual;
    thread_confine(asked ? &cores->all : &cores->events);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listen_fd},
        {MHD_OPTION_CONNECTION_LIMIT, connection_limit()},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY_BYTES},
        {MHD_OPTION_CONNECTION_TIMEOUT, STALLED_REPLY_TIMEOUT_S},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)track_connection, http},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)dispatch_begin, http},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)dispatch_end, http},
        {threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END, threads},
        {MHD_OPTION_END},
    };
    struct MHD_OptionItem tls_options[] = {
        {MHD_OPTION_HTTPS_CERT_CALLBACK, 0, (void *)tls_give_certificate},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, TLS_PRIORITIES},
        {MHD_OPTION_END},
    };
    bool uses_tls = http->server->options.tls_certificate;
    return MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | (uses_tls ? MHD_USE_TLS : 0), 0,
        admit_connection, http, dispatch_step, http, MHD_OPTION_ARRAY, options,
        uses_tls ? MHD_OPTION_ARRAY : MHD_OPTION_END, tls_options, MHD_OPTION_END);
}

bool http_start(Server *server, Error *err) {
    Http *http = server->http = memory_zeroed(1, sizeof *http);
    http->server = server;
    http->connections = connections_start();
    http->cache = cache_new();
    http->limits = limits_new();
    for (int i = 0; i < POOL_COUNT; i++) {
        thread_confine(i == POOL_READS ? &server->cores.all : &server->cores.background);
        http->pools[i] = workers_start(POOLS[i].name, POOLS[i].threads, POOLS[i].max_waiting);
    }
    int listen_fd = -1;
    if (!read_options(http, &server->options, err) ||
        !address_listen(server->options.listen, server->options.tls_certificate ? "https" : "http",
                        &listen_fd, &http->url, err))
        return false;
    http->daemon = start_daemon(http, listen_fd);
    return http->daemon || error_set(err, "starting the HTTP server: %m");
}

int64_t http_drain(Http *http) {
    http->is_draining = true;
    return http->unfinished;
}

void http_stop(Server *server) {
    Http *http = server->http;
    if (!http)
        return;
    /* First, because libmicrohttpd aborts if it stops with a connection suspended. */
    for (int i = 0; i < POOL_COUNT; i++)
        workers_finish(http->pools[i]);
    if (http->daemon)
        MHD_stop_daemon(http->daemon);
    for (int i = 0; i < POOL_COUNT; i++)
        workers_free(&http->pools[i]);
    connections_stop(&http->connections);
    tls_stop();
    limits_free(&http->limits);
    cache_free(&http->cache);
    free(http->url);
    free(STEAL(server->http));
}

const char *http_url(const Http *http) {
    return http->url;
}

HttpCounters http_counters(const Http *http) {
    HttpCounters counters = {
        .cache_hits = http->cache_hits,
        .total_duration_us = http->total_duration_us,
        .connections = connections_open_count(http->connections),
        .timeouts = connections_timeout_count(http->connections),
    };
    for (size_t i = 0; i < COUNT_OF(counters.replies_by_class); i++)
        counters.replies_by_class[i] = http->replies_by_class[i];
    for (int i = 0; i < DURATION_BUCKETS; i++)
        counters.by_duration[i] = http->by_duration[i];
    return counters;
}
