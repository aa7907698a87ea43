/* The route table: every area's rows, in the order in which they are tried. */
#include <inttypes.h>

#include "db/queue.h"
#include "webd/api/api.h"
#include "webd/http/http.h"
#include "webd/releases/releases.h"
#include "webd/site/site.h"

/* The dispatcher turns a database that cannot be read into a 500. */
static bool health_get(Request *request, Error *err UNUSED) {
    db_queue_length(request_db(request));
    return request_reply_json(request, 200, json_pack("{ss}", "status", "ok"));
}

static void describe_metric(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP webd_%s %s\n# TYPE webd_%s %s\n", name, help, name, type);
}

static void add_metric(Buffer *out, const char *name, const char *type, const char *help,
                       int64_t value) {
    describe_metric(out, name, type, help);
    buffer_printf(out, "webd_%s %" PRId64 "\n", name, value);
}

static bool metrics_get(Request *request, Error *err UNUSED) {
    HttpCounters counters = http_counters(request_server(request)->http);
    Buffer out = {0};
    describe_metric(&out, "replies_total", "counter", "Replies by class of status.");
    for (int class = 2; class <= 5; class ++)
        buffer_printf(&out, "webd_replies_total{status=\"%dxx\"} %" PRId64 "\n", class,
                      counters.replies_by_class[class]);
    add_metric(&out, "cache_hits_total", "counter", "Replies from the cache.", counters.cache_hits);
    add_metric(&out, "connections", "gauge", "Open connections.", counters.connections);
    add_metric(&out, "timeouts_total", "counter", "Connections closed as idle or too slow.",
               counters.timeouts);
    add_metric(&out, "queued_runs", "gauge", "Runs that wait for a verdict.",
               db_queue_length(request_db(request)));
    return request_reply_buffer(request, 200, "text/plain; version=0.0.4; charset=utf-8", &out);
}

/* Filters and comparisons make endless addresses, each of them costly to render. */
static bool robots_get(Request *request, Error *err UNUSED) {
    Buffer out = {0};
    buffer_append_text(&out, "User-agent: *\nDisallow: /*?\nDisallow: /*/operator\n");
    return request_reply_buffer(request, 200, TYPE_TEXT, &out);
}

static const Route SERVER_ROUTES[] = {
    {"GET", "/healthz", health_get, "Whether the server is up and can read its database",
     ACCESS_ANYONE, .reply_schema = "Health"},
    {"GET", "/metrics", metrics_get, "Counters for Prometheus", ACCESS_ANYONE,
     .produces = "text/plain"},
    {"GET", "/openapi.json", openapi_get, "This description", ACCESS_ANYONE, ON_WORKER,
     .cached_by = DB_TOPIC_RELEASES},
    {"GET", "/robots.txt", robots_get, "Rules for crawlers", ACCESS_ANYONE, .produces = TYPE_TEXT},
    {0},
};

const Route *const ROUTE_TABLES[] = {
    SERVER_ROUTES,  ASSET_ROUTES,  BOARD_ROUTES, RELEASE_ROUTES, RUN_ROUTES,
    ACCOUNT_ROUTES, HOME_ROUTES,   BOARD_PAGES,  RUN_PAGES,      RELEASE_PAGES,
    OPERATOR_PAGES, ACCOUNT_PAGES, RACE_ROUTES,  NULL,
};
