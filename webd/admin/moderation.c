/* The commands that act on runs and accounts. */
#include "common/clock.h"
#include "common/text.h"
#include "db/queue.h"
#include "db/runs.h"
#include "webd/admin/actions.h"
#include "webd/names.h"
#include "webd/passwords.h"

static bool find_run(DbConnection *connection, const Invocation *call, RunFacts *run, Error *err) {
    int64_t id = 0;
    text_to_integer(call->argument + (call->argument[0] == '#'), &id);
    *run = db_run_facts(connection, call->product->id, id);
    return run->id || error_set(err, "%s has no run %.32s", call->product->name, call->argument);
}

static bool review_run(DbConnection *connection, Invocation *call, bool hidden, const char *outcome,
                       Error *err) {
    RunFacts run;
    if (!find_run(connection, call, &run, err))
        return false;
    if (!run.verified)
        return error_set(err, "run %s is not verified, so it is on no board", call->argument);
    db_run_set_hidden(connection, run.id, hidden);
    invocation_audit(call, connection, (AuditEntry){.account = run.account, .run = run.id});
    Account player = db_account(connection, run.account);
    if (player.banned && !hidden)
        return invocation_say(call,
                              "Run %lld is %s, but stays off the boards until %s is unbanned.",
                              (long long)run.id, outcome, player.name);
    return invocation_say(call, "Run %lld is %s.", (long long)run.id, outcome);
}

bool run_approve(DbConnection *connection, void *call, Error *err) {
    return review_run(connection, call, false, "approved", err);
}

bool run_hide(DbConnection *connection, void *call, Error *err) {
    return review_run(connection, call, true, "hidden", err);
}

bool run_restore(DbConnection *connection, void *call, Error *err) {
    return review_run(connection, call, false, "restored", err);
}

bool run_retry(DbConnection *connection, void *context, Error *err) {
    Invocation *call = context;
    RunFacts run;
    if (!find_run(connection, call, &run, err))
        return false;
    if (!db_queue_retry(connection, call->product->id, run.id))
        return error_set(err, "run %s is not rejected, or its replay was at fault and is gone",
                         call->argument);
    invocation_audit(call, connection, (AuditEntry){.account = run.account, .run = run.id});
    return invocation_say(call, "Run %lld is queued again.", (long long)run.id);
}

/* Also logs the action against the account. */
static bool find_player(DbConnection *connection, const Invocation *call, Account *account,
                        Error *err) {
    *account = name_look_up(connection, call->product->id, call->argument);
    if (!account->id)
        return error_set(err, "%s has no player named '%s'", call->product->name, call->argument);
    invocation_audit(call, connection, (AuditEntry){.account = account->id});
    return true;
}

bool player_ban(DbConnection *connection, void *context, Error *err) {
    Invocation *call = context;
    Account account;
    if (!find_player(connection, call, &account, err))
        return false;
    if (account.is_operator && call->operator_account)
        return error_set(err, "an operator can be banned only from the command line");
    db_account_set_banned(connection, account.id, true);
    return invocation_say(call, "%s is banned.", account.name);
}

bool player_unban(DbConnection *connection, void *call, Error *err) {
    Account account;
    if (!find_player(connection, call, &account, err))
        return false;
    db_account_set_banned(connection, account.id, false);
    return invocation_say(call, "%s is back on the boards.", account.name);
}

bool player_delete(DbConnection *connection, void *call, Error *err) {
    Account account;
    if (!find_player(connection, call, &account, err))
        return false;
    db_account_delete(connection, account.id);
    return invocation_say(call, "%s and all of their runs are deleted.", account.name);
}

bool operator_remove(DbConnection *connection, void *call, Error *err) {
    Account account;
    if (!find_player(connection, call, &account, err))
        return false;
    db_account_set_operator(connection, account.id, false);
    return invocation_say(call, "%s is no longer an operator.", account.name);
}

/* Hashed before the transaction starts, so that the writer does not wait for scrypt. */
typedef struct {
    Invocation *call;
    char password[25], hash[PASSWORD_HASH_SIZE];
} NewPassword;

static bool write_with_new_password(Invocation *call, DbChange *change, Error *err) {
    NewPassword new = {call};
    uint8_t secret[sizeof new.password / 2];
    random_bytes(secret, sizeof secret);
    return password_hash(hex_encode(secret, sizeof secret, new.password), new.hash, err) &&
           db_write(call->server->db, change, &new, err);
}

static bool store_reset(DbConnection *connection, void *context, Error *err) {
    NewPassword *new = context;
    Account account;
    if (!find_player(connection, new->call, &account, err))
        return false;
    db_account_set_password(connection, account.id, new->hash);
    row_set_text(new->call->result, "password", new->password);
    return invocation_say(new->call,
                          "%s is logged out everywhere. The new password is:", account.name);
}

bool player_reset_password(Invocation *call, Error *err) {
    return write_with_new_password(call, store_reset, err);
}

static bool store_operator(DbConnection *connection, void *context, Error *err) {
    NewPassword *new = context;
    Invocation *call = new->call;
    Name name;
    Account account;
    if (!name_parse(call->argument, &name, err))
        return false;
    bool created =
        db_account_create(connection, call->product->id, &name, new->hash, clock_unix_ms());
    if (!find_player(connection, call, &account, err))
        return false;
    db_account_set_operator(connection, account.id, true);
    if (created)
        row_set_text(call->result, "password", new->password);
    return invocation_say(call, "%s can log in at /%s/operator with %s", account.name,
                          call->product->name,
                          created ? "this new account's password:"
                                  : "the password of the player's account that has this name.");
}

bool operator_add(Invocation *call, Error *err) {
    return write_with_new_password(call, store_operator, err);
}
