/* Serving releases: reports, downloads, the updater's files, and push. */
#pragma once

#include "webd/http/route.h"
#include "webd/server.h"

extern const Route RELEASE_ROUTES[];

/* Runs before the first request. Registers the product of each --repo and sets server->releases. */
bool releases_start(Server *server, Error *err);
/* Runs after the last request, and also if releases_start() failed or never ran. */
void releases_stop(Server *server);

/* Brings the database's index of a product up to date now, where otherwise that takes a moment
 * after a commit. It may write, so it is not for event threads. */
bool releases_refresh(Server *server, Product *product, Error *err);
