/* Serving releases: reports, downloads, the updater's files, and push. */
#pragma once

#include "webd/http/route.h"
#include "webd/server.h"

extern const Route RELEASE_ROUTES[];

/* Runs before the first request. Registers the product of each --repo and sets server->releases. */
bool releases_start(Server *server, Error *err);
/* Runs after the last request, and also if releases_start() failed or never ran. */
void releases_stop(Server *server);
