/* The route table: every area's rows, in the order in which they are tried. */
#include "webd/api/api.h"
#include "webd/http/request.h"
#include "webd/releases/releases.h"

static bool health_get(Request *request, Error *err UNUSED) {
    return request_reply_json(request, 200, json_pack("{ss}", "status", "ok"));
}

static const Route SERVER_ROUTES[] = {
    {"GET", "/healthz", health_get, "Whether the server is up", ACCESS_ANYONE},
    {0},
};

const Route *const ROUTE_TABLES[] = {SERVER_ROUTES, BOARD_ROUTES,   RELEASE_ROUTES,
                                     RUN_ROUTES,    ACCOUNT_ROUTES, NULL};
