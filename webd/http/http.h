/* The HTTP server, on libmicrohttpd's epoll threads. */
#pragma once

#include "webd/server.h"

typedef struct Http Http;

/* Sets server->http. */
bool http_start(Server *server, Error *err);
/* Turns new requests away with a 503, and gives the number that are still under way. */
int64_t http_drain(Http *http);
/* Lets the handlers that are running finish, then closes every connection. */
void http_stop(Server *server);

/* "http://HOST:PORT" or "https://...", with the port that was really bound. */
const char *http_url(const Http *http);

/* The last bucket has no bound. */
enum { DURATION_BUCKETS = 9 };
extern const double DURATION_BOUNDS_S[DURATION_BUCKETS - 1];

typedef struct {
    int64_t replies_by_class[6]; /* [2] counts 2xx */
    int64_t by_duration[DURATION_BUCKETS], total_duration_us;
    int64_t cache_hits, connections, timeouts;
} HttpCounters;

HttpCounters http_counters(const Http *http);
