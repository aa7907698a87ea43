#include "webd/admin/commands.h"

#include "common/text.h"
#include "db/audit.h"
#include "db/tokens.h"

static bool token_create(DbConnection *connection, void *context, Error *err) {
    Invocation *call = context;
    (void)err;
    char text[TOKEN_TEXT_SIZE];
    TokenDef def = {call->product->id, ROLE_PUBLISHER, .label = call->argument};
    int64_t id = db_token_issue(connection, &def, text);
    json_object_set_new(call->result, "id", json_integer(id));
    json_object_set_new(call->result, "token", json_string(text));
    return true;
}

const Command COMMANDS[] = {
    {"token create", "LABEL", "make a publisher's token, for notgit push", .change = token_create,
     .product = PRODUCT_CREATED, .on_website = true},
    {0},
};

const Command *command_find(const char *verb) {
    for (const Command *command = COMMANDS; command->verb; command++)
        if (text_equal(command->verb, verb))
            return command;
    return NULL;
}

bool command_run(const Command *command, Invocation *call, Error *err) {
    Db *db = call->server->db;
    call->result = json_object();
    if (command->change)
        return db_write(db, command->change, call, err);
    bool succeeded = command->run(call, err);
    return db_read_end(db, err) && succeeded;
}
