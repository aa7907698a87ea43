/* The commands that only read. */
#include "db/accounts.h"
#include "db/products.h"
#include "db/queue.h"
#include "db/runs.h"
#include "db/tokens.h"
#include "db/verifiers.h"
#include "webd/admin/actions.h"

typedef json_t *WholeList(DbConnection *connection, int64_t product);
typedef json_t *PagedList(DbConnection *connection, int64_t product, int64_t limit, int64_t offset);

static bool give_whole(Invocation *call, const char *key, WholeList *list) {
    row_set(call->result, key, list(db_read(call->server->db), call->product->id));
    return true;
}

static bool give_page(Invocation *call, const char *key, PagedList *list) {
    row_set(call->result, key,
            list(db_read(call->server->db), call->product->id, call->limit, call->offset));
    return true;
}

bool list_queue(Invocation *call, Error *err UNUSED) {
    return give_page(call, "runs", db_queue);
}

bool list_flagged(Invocation *call, Error *err UNUSED) {
    return give_page(call, "runs", db_flagged_runs);
}

bool list_hidden(Invocation *call, Error *err UNUSED) {
    return give_page(call, "runs", db_hidden_runs);
}

bool list_rejected(Invocation *call, Error *err UNUSED) {
    return give_page(call, "runs", db_rejected_runs);
}

bool list_audit(Invocation *call, Error *err UNUSED) {
    return give_page(call, "entries", db_audit);
}

bool list_banned(Invocation *call, Error *err UNUSED) {
    return give_whole(call, "players", db_banned_accounts);
}

bool list_tokens(Invocation *call, Error *err UNUSED) {
    return give_whole(call, "tokens", db_service_tokens);
}

bool list_operators(Invocation *call, Error *err UNUSED) {
    return give_whole(call, "operators", db_operator_accounts);
}

bool list_verifiers(Invocation *call, Error *err UNUSED) {
    return give_whole(call, "verifiers", db_verifiers);
}

bool list_products(Invocation *call, Error *err UNUSED) {
    row_set(call->result, "products", db_products(db_read(call->server->db)));
    return true;
}
