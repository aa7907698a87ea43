#include "webd/admin/commands.h"

#include <string.h>

#include "common/text.h"
#include "webd/admin/actions.h"

enum { LONGEST_NOTE_BYTES = 500 };

const Command COMMANDS[] = {
    {"queue", NULL, "list the runs that wait for verification", list_queue},
    {"flagged", NULL, "list the runs that wait for a moderator", list_flagged},
    {"hidden", NULL, "list the hidden runs", list_hidden},
    {"rejected", NULL, "list the rejected runs, newest first", list_rejected},
    {"approve", "RUN", "clear a run's flag", .change = run_approve, .on_website = true},
    {"hide", "RUN", "take a run off every board", .change = run_hide, .on_website = true},
    {"restore", "RUN", "put a hidden run back", .change = run_restore, .on_website = true},
    {"retry", "RUN", "verify a rejected run again", .change = run_retry, .on_website = true},
    {"ban", "NAME", "take a player off every board and stop their posts", .change = player_ban,
     .on_website = true},
    {"unban", "NAME", "put a player back", .change = player_unban, .on_website = true},
    {"banned", NULL, "list the banned players", list_banned},
    {"reset-password", "NAME", "give a player a new, random password", player_reset_password},
    {"delete-account", "NAME", "delete a player and their runs, for good", .change = player_delete},
    {"token create", "LABEL", "make a token for notgit push, or for a game server",
     .change = token_create, .product = PRODUCT_CREATED, .on_website = true},
    {"token list", NULL, "list those tokens", list_tokens},
    {"token revoke", "ID", "revoke one", .change = token_revoke, .on_website = true},
    {"operator add", "NAME", "let an account, new or old, into the operator's area", operator_add},
    {"operator list", NULL, "list the operators", list_operators},
    {"operator remove", "NAME", "shut one out again", .change = operator_remove},
    {"verifier add", "PROGRAM", "verify runs with it, and make its boards current", verifier_add,
     .product = PRODUCT_CREATED, .argument_is_path = true},
    {"verifier list", NULL, "list the verifiers, the current one first", list_verifiers},
    {"verifier remove", "ID", "stop using one", verifier_remove},
    {"verifier reload", NULL, "ask the verifiers for their boards again", verifier_reload},
    {"audit", NULL, "list what operators have done, newest first", list_audit},
    {"products", NULL, "list the site's products", list_products, .product = PRODUCT_UNUSED},
    {"rerank", NULL, "work out every rank and point again from the runs", .change = database_rerank,
     .product = PRODUCT_UNUSED},
    {"backup", "FILE", "copy the database to a new file", database_backup,
     .product = PRODUCT_UNUSED, .argument_is_path = true, .makes_that_file = true},
    {0},
};

const Command *command_find(const char *verb) {
    for (const Command *command = COMMANDS; command->verb; command++)
        if (text_equal(command->verb, verb))
            return command;
    return NULL;
}

static bool is_storable(const char *text) {
    AUTO_FREE char *printable = text_copy(text);
    text_make_printable(printable);
    return text_equal(printable, text);
}

bool command_run(const Command *command, Invocation *call, Error *err) {
    Db *db = call->server->db;
    call->verb = command->verb;
    call->result = json_object();
    if (call->note && (strlen(call->note) > LONGEST_NOTE_BYTES || !is_storable(call->note)))
        return error_set(err, "a note is one line of at most %d bytes", LONGEST_NOTE_BYTES);
    if (command->argument && (!*call->argument || !is_storable(call->argument)))
        return error_set(err, "%s must be one line of text", command->argument);
    if (command->change)
        return db_write(db, command->change, call, err);
    bool succeeded = command->run(call, err);
    return db_read_end(db, err) && succeeded;
}

void invocation_audit(const Invocation *call, DbConnection *connection, AuditEntry entry) {
    entry.product = call->product->id;
    entry.operator_account = call->operator_account;
    entry.action = call->verb;
    entry.note = entry.note ? entry.note : call->note;
    db_audit_add(connection, &entry);
}

bool invocation_say(Invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    row_set(call->result, "message", json_vsprintf(format, arguments));
    va_end(arguments);
    return true;
}
