/* The commands for tokens, verifiers and backups. */
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/text.h"
#include "db/check.h"
#include "db/tokens.h"
#include "db/verifiers.h"
#include "webd/admin/actions.h"
#include "webd/verify/verification.h"

enum { LONGEST_LABEL_BYTES = 100 };

bool token_create(DbConnection *connection, void *context, Error *err) {
    Invocation *call = context;
    if (strlen(call->argument) > LONGEST_LABEL_BYTES)
        return error_set(err, "a label has at most %d bytes", LONGEST_LABEL_BYTES);
    bool publishes = !call->role || text_equal(call->role, "publisher");
    if (!publishes && !text_equal(call->role, "game-server"))
        return error_set(err, "a token's role is publisher or game-server");
    char text[TOKEN_TEXT_SIZE];
    TokenDef def = {call->product->id, publishes ? ROLE_PUBLISHER : ROLE_GAME_SERVER,
                    .label = call->argument};
    int64_t id = db_token_issue(connection, &def, text);
    AUTO_FREE char *note = text_format("token %lld: %s", (long long)id, call->argument);
    invocation_audit(call, connection, (AuditEntry){.note = note});
    row_set_integer(call->result, "id", id);
    row_set_text(call->result, "token", text);
    return invocation_say(call, "Token %lld can %s %s. It is shown only this once:", (long long)id,
                          publishes ? "publish" : "record races of", call->product->name);
}

/* The row of `list` whose id the argument gives. */
static const json_t *row_named(const json_t *list, const Invocation *call) {
    int64_t id = 0;
    text_to_integer(call->argument, &id);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (row_integer(json_array_get(list, i), "id") == id)
            return json_array_get(list, i);
    return NULL;
}

bool token_revoke(DbConnection *connection, void *context, Error *err) {
    Invocation *call = context;
    AUTO_JSON json_t *tokens = db_service_tokens(connection, call->product->id);
    const json_t *token = row_named(tokens, call);
    if (!token)
        return error_set(err, "there is no token %.32s; 'token list' gives the ids",
                         call->argument);
    db_token_revoke(connection, call->product->id, row_integer(token, "id"));
    AUTO_FREE char *note =
        text_format("token %s: %s", call->argument, json_text_at(token, "label", ""));
    invocation_audit(call, connection, (AuditEntry){.note = note});
    return invocation_say(call, "Token %s is revoked.", call->argument);
}

static Registry *registry_of(const Invocation *call) {
    return verification_registry(call->server->verification);
}

bool verifier_reload(Invocation *call, Error *err) {
    bool loaded = registry_reload(registry_of(call), call->product, err);
    verification_wake(call->server->verification);
    return loaded && list_verifiers(call, err);
}

/* The change itself has succeeded, so trouble with another verifier is only reported. */
static bool reload_after_change(Invocation *call, Error *err) {
    if (verifier_reload(call, err))
        return true;
    invocation_say(call, "Done, but %s", err->message);
    return list_verifiers(call, err);
}

static bool store_verifier(DbConnection *connection, void *context, Error *err UNUSED) {
    Invocation *call = context;
    db_verifier_add(connection, call->product->id, call->argument, call->previous);
    invocation_audit(call, connection, (AuditEntry){.note = call->argument});
    return true;
}

bool verifier_add(Invocation *call, Error *err) {
    return registry_try(registry_of(call), call->argument, err) &&
           db_write(call->server->db, store_verifier, call, err) && reload_after_change(call, err);
}

static bool drop_verifier(DbConnection *connection, void *context, Error *err) {
    Invocation *call = context;
    AUTO_JSON json_t *verifiers = db_verifiers(connection, call->product->id);
    const json_t *verifier = row_named(verifiers, call);
    if (!verifier)
        return error_set(err, "there is no verifier %.32s; 'verifier list' gives the ids",
                         call->argument);
    if (row_flag(verifier, "from_options"))
        return error_set(err, "that verifier is the default or comes from --verifier, so the next "
                              "start would bring it back; change the daemon's options");
    db_verifier_remove(connection, call->product->id, row_integer(verifier, "id"));
    invocation_audit(call, connection, (AuditEntry){.note = json_text_at(verifier, "program", "")});
    return true;
}

bool verifier_remove(Invocation *call, Error *err) {
    return db_write(call->server->db, drop_verifier, call, err) && reload_after_change(call, err);
}

bool database_rerank(DbConnection *connection, void *call, Error *err UNUSED) {
    db_rank_afresh(connection);
    return invocation_say(call, "Every board is ranked afresh.");
}

bool database_backup(Invocation *call, Error *err) {
    AUTO_FREE char *folder = path_parent(call->argument);
    if (access(folder, W_OK) < 0)
        return error_set(
            err, "backing up to %s: %m; the daemon writes the file, so choose a place under %s",
            call->argument, call->server->options.data);
    return db_backup(call->server->db, call->argument, err) &&
           invocation_say(call, "The database is copied to %s.", call->argument);
}
