#include "db/postgres/link.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"

/* Our queries are written for their indexes and in their best order of joins, as SQLite runs them.
 * Held to that, PostgreSQL cannot keep a plan that was right only while a table was small.
 * The keepalives make it notice a machine that has vanished, and free its locks. */
static const char SETTINGS[] =
    "SET plan_cache_mode = force_generic_plan; SET join_collapse_limit = 1; SET jit = off;"
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;"
    "SET enable_mergejoin = off; SET default_transaction_isolation = 'read committed';"
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

static const char NO_TIME_LIMITS[] =
    "SET statement_timeout = 0; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0";

static const struct {
    int patience_ms;
    const char *settings;
} KINDS[] = {
    [FOR_READS] = {10000, "SET statement_timeout = '9s'"},
    /* A process that freezes in mid-write must not hold up the others for good. */
    [FOR_WRITES] = {120000,
                    "SET lock_timeout = '30s'; SET idle_in_transaction_session_timeout = '20s'"},
    /* A claim that is lost in a crash was void anyway. */
    [FOR_CLAIMS] = {10000, "SET synchronous_commit = off;"
                           "SELECT pg_advisory_lock(" LOCK_SPACE ", pg_backend_pid())"},
    [FOR_BULK_READS] = {-1, NO_TIME_LIMITS},
    [FOR_BULK_WRITES] = {-1, NO_TIME_LIMITS},
};

PGresult *link_next_result(Link *link) {
    while (!link->timed_out && PQisBusy(link->session)) {
        int ready = poll(&(struct pollfd){PQsocket(link->session), POLLIN}, 1, link->patience_ms);
        link->timed_out = ready == 0 || (ready < 0 && errno != EINTR);
        if (ready > 0 && !PQconsumeInput(link->session))
            return NULL;
    }
    return link->timed_out ? NULL : PQgetResult(link->session);
}

PGresult *link_last_result(Link *link) {
    PGresult *kept = NULL;
    for (PGresult *result; (result = link_next_result(link));) {
        if (kept && PQresultStatus(kept) == PGRES_FATAL_ERROR) {
            PQclear(result);
            continue;
        }
        PQclear(kept);
        kept = result;
        if (PQresultStatus(result) == PGRES_COPY_IN)
            break;
    }
    return kept;
}

static bool is_alive(const Link *link) {
    return !link->timed_out && PQstatus(link->session) == CONNECTION_OK;
}

bool link_is_alive(const DbConnection *connection) {
    return is_alive(connection->link);
}

/* By SQLSTATE: connections, a standby, conflicts, a full disk, lock waits, shutdowns, I/O. */
static bool will_pass(const char *state) {
    static const char *const PREFIXES[] = {"08", "25006", "25P03", "40", "53", "55P03", "57", "58"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (text_starts_with(state, PREFIXES[i]))
            return true;
    return false;
}

bool link_succeeded(const Link *link, const PGresult *result, Error *err) {
    if (link->timed_out)
        return error_set(err, UNAVAILABLE "no answer in %d s", link->patience_ms / 1000);
    if (is_alive(link) && result && PQresultStatus(result) != PGRES_FATAL_ERROR)
        return true;
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message =
        PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) ?: PQerrorMessage(link->session);
    return error_set(err, "%s%.*s", !state || will_pass(state) ? UNAVAILABLE : "database: ",
                     (int)strcspn(message, "\n"), message);
}

bool link_script(DbConnection *connection, const char *sql, Error *err) {
    Link *link = connection->link;
    AUTO(result_clear)
    PGresult *result =
        is_alive(link) && PQsendQuery(link->session, sql) ? link_last_result(link) : NULL;
    return link_succeeded(link, result, err);
}

static void ignore_notice(void *context UNUSED, const char *message UNUSED) {
}

/* libpq's complaints quote the URL, or the pieces that it cut a password into. */
static bool check_url(const char *url, Error *err) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_sound = options;
    PQconninfoFree(options);
    const char *authority = strstr(url, "://") + strlen("://");
    const char *at = memrchr(authority, '@', strcspn(authority, "?"));
    if (at && authority + strcspn(authority, "@/") != at)
        is_sound = false;
    return is_sound || error_set(err, "the URL is not postgresql://USER:PASSWORD@HOST:PORT/NAME; "
                                      "write @, / and %% in a password as %%40, %%2F and %%25");
}

bool link_connect(DbConnection *connection, Error *err) {
    if (!check_url(connection->location, err))
        return false;
    /* The URL overrides what comes before it. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "tcp_user_timeout",
                                "dbname",          "client_encoding",           NULL};
    const char *const values[] = {"5", "kerbside-webd", "15000", connection->location, "UTF8",
                                  NULL};
    Link *link = connection->link = memory_zeroed(1, sizeof *link);
    link->session = PQconnectdbParams(keys, values, true);
    link->patience_ms = KINDS[connection->kind].patience_ms;
    if (!is_alive(link))
        return link_succeeded(link, NULL, err);
    PQsetNoticeProcessor(link->session, ignore_notice, NULL);
    if (!text_equal(PQparameterStatus(link->session, "server_encoding") ?: "", "UTF8"))
        return error_set(err,
                         "its encoding is not UTF8; make it with: createdb -E UTF8 -T template0");
    return link_script(connection, SETTINGS, err) &&
           link_script(connection, KINDS[connection->kind].settings, err);
}

void link_hang_up(DbConnection *connection) {
    Link *link = connection->link;
    PQfinish(link->session);
    free(link);
}
