/* The route table: every area's rows, in the order in which they are tried. */
#include "db/queue.h"
#include "webd/api/api.h"
#include "webd/metrics.h"
#include "webd/releases/releases.h"
#include "webd/site/site.h"

/* The dispatcher turns a database that cannot be read into a 500 or a 503. */
static bool health_get(Request *request, Error *err UNUSED) {
    db_queue_oldest_ms(request_db(request));
    return request_reply_json(request, 200, json_pack("{ss}", "status", "ok"));
}

/* Filters and comparisons make endless addresses, each of them costly to render. */
static bool robots_get(Request *request, Error *err UNUSED) {
    Buffer out = {0};
    buffer_append_text(&out, "User-agent: *\nDisallow: /*?\nDisallow: /*/operator\n");
    return request_reply_buffer(request, 200, TYPE_TEXT, &out);
}

static const Route SERVER_ROUTES[] = {
    {"GET", "/healthz", health_get, "Whether the server is up and can read its database",
     ACCESS_ANYONE, .reply_schema = "Health", .in_every_role = true},
    {"GET", "/metrics", metrics_get, "Counters for Prometheus", ACCESS_ANYONE, ON_WORKER,
     .produces = "text/plain", .in_every_role = true},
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
