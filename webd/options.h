/* What the operator has asked for, on the command line and in the config file. */
#pragma once

#include <jansson.h>

#include "common/arena.h"
#include "common/cli.h"

typedef struct {
    const char *config;
    const char *data;     /* the folder that holds this process's state */
    const char *database; /* as given; see options_database() */
    const char *releases; /* NULL: in the data folder */
    const char *listen;
    const char *public_url;  /* NULL: taken from each request */
    const char *objects_url; /* where the updater is sent for objects, or NULL */
    const char *tls_certificate, *tls_key;
    const char *role, *log_format;
    CliWords repos, verifiers, trusted_proxies;
    bool allow_bots, hold_flagged, no_rate_limit, log_requests, no_migration_backup;
    int64_t threads, verify_jobs; /* 0: as many as their side has cores */
    int64_t verify_memory_mb;
    double request_timeout_s, verify_timeout_s, rules_wait_s, stop_timeout_s;

    bool serves, verifies; /* from the role */
    Arena texts;           /* of the config file */
} Options;

/* Exits on wrong usage, and fails if the config file cannot be used. */
bool options_parse(Options *options, int argc, char **argv, Error *err);

/* For commands that need only to find the site: fills what is still unset of `data` and `database`
 * from the config file, if there is one. */
bool options_find_site(Options *options, Error *err);

void options_free(Options *options);

/* The location that db/ takes for a --database value, or for NULL the data folder's. To free. */
bool options_database(const char *url, const char *data, char **location, Error *err);
