/* What operators can do. The command line and the website's operator area run the same rows. */
#pragma once

#include "db/rows.h"
#include "webd/server.h"

typedef struct {
    Server *server;
    Product *product;
    int64_t operator_account; /* 0 for the command line */
    const char *verb, *argument;
    const char *note; /* why, for the audit log; may be NULL */
    const char *role; /* of a new token; NULL means a publisher's */
    bool previous;
    int64_t limit, offset;
    json_t *result; /* an object: a "message", lists of rows, or both */
} Invocation;

typedef struct {
    const char *verb;
    const char *argument; /* its name in the help; NULL if there is none */
    const char *help;
    /* One of these. `change` is one transaction, with the Invocation as its context. */
    bool (*run)(Invocation *call, Error *err);
    DbChange *change;
    enum { PRODUCT_EXISTING, PRODUCT_CREATED, PRODUCT_UNUSED } product;
    bool argument_is_path, makes_that_file;
    bool on_website;
} Command;

extern const Command COMMANDS[];

const Command *command_find(const char *verb);

/* Sets call->result, which the caller releases even after a failure. */
bool command_run(const Command *command, Invocation *call, Error *err);
