/* The HTTP server, on libmicrohttpd's epoll threads. */
#pragma once

#include "webd/server.h"

typedef struct Http Http;

/* Sets server->http. */
bool http_start(Server *server, Error *err);
/* Lets the handlers that are running finish, then closes every connection. */
void http_stop(Server *server);

/* "http://HOST:PORT", with the port that was really bound. */
const char *http_url(const Http *http);

typedef struct {
    int64_t replies_by_class[6]; /* [2] counts 2xx */
    int64_t cache_hits, connections, timeouts;
} HttpCounters;

HttpCounters http_counters(const Http *http);
