/* One connection to PostgreSQL: making it, waiting on it, and saying why it failed. */
#pragma once

#include <libpq-fe.h>

#include "db/connection.h"

/* The first half of our advisory locks, "KRBS". The second is 0 for the lock that writers take in
 * turn, and a backend's process id for the one that keeps its claims on runs alive. */
#define LOCK_SPACE "1263682131"

typedef struct {
    PGconn *session;
    int patience_ms; /* for one answer; -1 is no limit */
    bool timed_out;
} Link;

bool link_connect(DbConnection *connection, Error *err);
void link_hang_up(DbConnection *connection);
bool link_is_alive(const DbConnection *connection);
bool link_script(DbConnection *connection, const char *sql, Error *err);

/* The next result of what was sent. NULL after the last, and once the link is dead. */
PGresult *link_next_result(Link *link);
/* Waits for them all. Gives the first that failed, else the last. */
PGresult *link_last_result(Link *link);

/* Whether `result`, which may be NULL, is a success. The message holds no value from a row. */
bool link_succeeded(const Link *link, const PGresult *result, Error *err);

static inline void result_clear(PGresult **result) {
    PQclear(*result);
}
