/* Posting a run, and asking what became of it. */
#include "common/clock.h"
#include "db/queue.h"
#include "webd/api/api.h"
#include "webd/api/filters.h"
#include "webd/gzip.h"
#include "webd/verify/verification.h"

enum { MAX_REPLAY_BYTES = 4 << 20, MAX_PENDING_PER_ACCOUNT = 200 };

typedef struct {
    Submission submission;
    Account account;
    Receipt receipt;
} Posting;

static bool store_run(DbConnection *connection, void *context, Error *err UNUSED) {
    Posting *posting = context;
    posting->account = db_account(connection, posting->submission.account);
    if (posting->account.id && !posting->account.banned)
        posting->receipt = db_queue_submit(connection, &posting->submission);
    return true;
}

static bool reply_receipt(Request *request, const Posting *posting) {
    if (!posting->account.id)
        return request_refuse(request, 401, "bad_token", "The account has been deleted.");
    if (posting->account.banned)
        return request_refuse(request, 403, "banned", "This account is banned from posting runs.");
    if (posting->receipt.kind == RECEIPT_ANOTHERS)
        return request_refuse(request, 409, "duplicate",
                              "Another account posted this replay first.");
    if (posting->receipt.kind == RECEIPT_QUEUE_FULL) {
        request_add_header(request, "Retry-After", "60");
        return request_refuse(request, 429, "too_many_pending",
                              "%d of your runs are waiting already. Post this one later.",
                              MAX_PENDING_PER_ACCOUNT);
    }
    AUTO_JSON json_t *run =
        posting->receipt.kind == RECEIPT_REPEATED
            ? db_run(request_db(request), posting->submission.product, posting->receipt.run)
            : NULL;
    return request_reply_json(request, 202,
                              json_pack("{sI ss}", "id", (json_int_t)posting->receipt.run, "status",
                                        json_text_at(run, "status", "pending")));
}

static bool run_post(Request *request, Error *err) {
    Server *server = request_server(request);
    const Buffer *replay = request_body(request);
    if (replay->size == 0)
        return request_refuse(request, 400, "empty_replay", "Send the replay file as the body.");
    Posting posting = {{
        .product = request_product(request)->id,
        .account = request_token(request).account,
        .now_ms = clock_unix_ms(),
        .replay = replay->data,
        .replay_size = replay->size,
        .replay_hash = sha256_of(replay->data, replay->size),
        .max_pending = server->options.no_rate_limit ? 0 : MAX_PENDING_PER_ACCOUNT,
    }};
    if (!db_write(server->db, store_run, &posting, err))
        return false;
    verification_wake(server->verification);
    return reply_receipt(request, &posting);
}

static bool run_get(Request *request, Error *err UNUSED) {
    int64_t id = filter_run(request).id;
    return !id || request_reply_json(request, 200,
                                     db_run(request_db(request), request_product(request)->id, id));
}

static bool ghost_get(Request *request, Error *err) {
    RunFacts run = filter_run(request);
    if (!run.id)
        return true;
    AUTO(buffer_free) Buffer packed = {0};
    AUTO(buffer_free) Buffer ghost = {0};
    if (!run.visible || !db_run_ghost_gzip(request_db(request), run.id, &packed))
        return request_refuse(request, 404, "no_ghost", "This run has no ghost to show.");
    return gzip_expand(packed.data, packed.size, &ghost, err) &&
           request_reply_buffer(request, 200, TYPE_JSON, &ghost);
}

static bool replay_get(Request *request, Error *err UNUSED) {
    RunFacts run = filter_run(request);
    if (!run.id)
        return true;
    if (run.account != request_token(request).account)
        return request_refuse(request, 403, "not_yours",
                              "Only its player can download a replay. Anyone can have its ghost.");
    AUTO(buffer_free) Buffer replay = {0};
    if (!db_run_replay(request_db(request), run.id, &replay))
        return request_refuse(request, 404, "no_replay", "A rejected run's replay is not kept.");
    return request_reply_buffer(request, 200, TYPE_BYTES, &replay);
}

const Route RUN_ROUTES[] = {
    {"POST", "/:product/json/runs", run_post,
     "Post a replay for verification; the same replay again gives the same id", ACCESS_PLAYER,
     ON_WORKER, LIMIT_POST, .max_body_bytes = MAX_REPLAY_BYTES, .consumes = TYPE_BYTES,
     .reply_schema = "Receipt", .status = 202},
    {"GET", "/:product/json/runs/:id", run_get, "A run's status, time and splits", ACCESS_ANYONE,
     .reply_schema = "Run"},
    {"GET", "/:product/json/runs/:id/ghost", ghost_get, "A verified run's poses", ACCESS_ANYONE,
     ON_WORKER, .cached_by = DB_TOPIC_SCORES, .reply_schema = "Ghost"},
    {"GET", "/:product/json/runs/:id/replay", replay_get, "One's own replay, as it was posted",
     ACCESS_PLAYER, ON_WORKER, .produces = TYPE_BYTES},
    {0},
};
