/* The record of what operators did. An entry is written in the transaction that it describes. */
#pragma once

#include <jansson.h>

#include "db/db.h"

typedef struct {
    int64_t product;
    int64_t operator_account; /* 0 for the command line */
    const char *action;
    int64_t account, run; /* what it was done to; either may be 0 */
    const char *note;     /* optional */
} AuditEntry;

void db_audit_add(DbConnection *connection, const AuditEntry *entry);

/* Newest first: [{id, at_ms, operator, action, player, run, note}]. */
json_t *db_audit(DbConnection *connection, int64_t product, int64_t limit, int64_t offset);

/* What was done to one account, oldest first: [{at_ms, action, run, note}]. */
json_t *db_audit_about(DbConnection *connection, int64_t account);
