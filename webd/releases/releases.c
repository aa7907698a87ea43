#include "webd/releases/releases.h"

const Route RELEASE_ROUTES[] = {
    {0},
};

bool releases_start(Server *server, Error *err) {
    return server->options.repos.count == 0 || error_set(err, "--repo is not supported yet");
}

void releases_stop(Server *server) {
    server->releases = NULL;
}
