/* The running daemon: its options and its parts. */
#pragma once

#include "common/cli.h"
#include "db/db.h"
#include "webd/priority.h"
#include "webd/products.h"

typedef struct {
    const char *data; /* the folder that holds all state */
    const char *listen;
    const char *database;
    const char *public_url; /* NULL: taken from each request */
    CliWords repos, verifiers, trusted_proxies;
    bool allow_bots, hold_flagged, no_rate_limit;
    int64_t threads, verify_jobs; /* 0: as many as their side has cores */
    int64_t verify_memory_mb;
    double request_timeout_s, verify_timeout_s, rules_wait_s;
} Options;

typedef struct Server {
    Options options;
    Cores cores;
    int data_dir; /* options.data, open and locked */
    Db *db;
    Products *products;
    struct Releases *releases; /* belongs to webd/releases/ */
    struct Site *site;
    struct Verification *verification;
    struct Http *http;
    struct AdminSocket *admin;
} Server;

/* Starts every part in turn. Call server_stop() whether or not it succeeds. */
bool server_start(Server *server, Error *err);
void server_stop(Server *server);
