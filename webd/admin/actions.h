/* The functions behind the rows of commands.c. */
#pragma once

#include "db/audit.h"
#include "webd/admin/commands.h"

typedef bool Action(Invocation *call, Error *err);

/* lists.c */
Action list_queue, list_flagged, list_hidden, list_rejected, list_banned, list_tokens,
    list_operators, list_verifiers, list_audit, list_products;

/* moderation.c */
DbChange run_approve, run_hide, run_restore, run_retry, player_ban, player_unban, player_delete,
    operator_remove;
Action player_reset_password, operator_add;

/* upkeep.c */
DbChange token_create, token_revoke, database_rerank;
Action verifier_add, verifier_remove, verifier_reload, database_backup;

/* Logs the invocation, with whatever `entry` adds about its subject. */
void invocation_audit(const Invocation *call, DbConnection *connection, AuditEntry entry);

/* Sets the result's message, and returns true. */
bool invocation_say(Invocation *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
