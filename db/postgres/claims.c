/* Sharing the queue between processes.
 *
 * A claim is the process id of a PostgreSQL backend, and counts while that backend holds the
 * advisory lock of the same number. So the claims of a worker that dies are void at once, with no
 * lease to wait out. Claims only save work: a verdict is stored by whoever first takes the run off
 * the queue, so a run that is verified twice still counts once. */
#include "db/postgres/claims.h"

#include <inttypes.h>

#include "common/buffer.h"
#include "db/postgres/link.h"

typedef struct {
    int64_t now_ms;
    const char *in_hand;
    QueuedRun run;
} Claim;

/* The shared lock is granted if nobody holds the claim's lock, and also if we do. */
static void claim_next(DbConnection *connection, void *context) {
    Claim *claim = context;
    AUTO(query_end)
    Query query = sql_query(connection,
                            "WITH chosen AS (SELECT run FROM queue WHERE parked_until_ms <= ?1"
                            " AND run <> ALL (?2::bigint[]) AND (claimed_by IS NULL"
                            " OR pg_try_advisory_xact_lock_shared(" LOCK_SPACE ", claimed_by))"
                            " ORDER BY parked_until_ms, turn, run LIMIT 1 FOR UPDATE SKIP LOCKED)"
                            " UPDATE queue q SET claimed_by = pg_backend_pid() FROM runs r"
                            " WHERE q.run = (SELECT run FROM chosen) AND r.id = q.run"
                            " RETURNING r.id, r.product, r.received_ms",
                            claim->now_ms, claim->in_hand);
    if (query_next(&query))
        claim->run = (QueuedRun){query_integer(&query, 0), query_integer(&query, 1),
                                 query_integer(&query, 2)};
}

bool claims_take(Db *db, int64_t now_ms, const int64_t *in_hand, int count, QueuedRun *out,
                 Error *err) {
    AUTO(buffer_free) Buffer list = {0};
    buffer_append_text(&list, "{0");
    for (int i = 0; i < count; i++)
        buffer_printf(&list, ",%" PRId64, in_hand[i]);
    buffer_append_text(&list, "}");
    Claim claim = {now_ms, list.data};
    connection_resume(db, db->claimer, claim_next, &claim);
    *out = claim.run;
    return connection_check(db->claimer, err);
}
