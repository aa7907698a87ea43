/* Bearer tokens, each for one product and one role. Only their hashes are stored. */
#pragma once

#include <jansson.h>

#include "db/db.h"

/* A ticket is a player's leave for a game server to record one race, and opens no route. */
typedef enum { ROLE_PLAYER, ROLE_PUBLISHER, ROLE_OPERATOR, ROLE_GAME_SERVER, ROLE_TICKET } Role;

enum { TOKEN_TEXT_SIZE = 68, TOKENS_PER_ACCOUNT = 50 };

typedef struct {
    int64_t product;
    Role role;
    int64_t account;    /* 0 for a publisher or a game server */
    const char *label;  /* optional */
    int64_t expires_ms; /* 0 means never */
} TokenDef;

typedef struct {
    int64_t id; /* 0 if there is no such token */
    int64_t account;
} Token;

/* Gives the id. An account's oldest token of the role makes way once it has TOKENS_PER_ACCOUNT. */
int64_t db_token_issue(DbConnection *connection, const TokenDef *def, char text[TOKEN_TEXT_SIZE]);
Token db_token_find(DbConnection *connection, int64_t product, Role role, const char *text);
bool db_token_revoke(DbConnection *connection, int64_t product, int64_t id);
void db_tokens_revoke_all(DbConnection *connection, int64_t account);

/* The tokens that belong to no account: [{id, role, label, created_ms}]. */
json_t *db_service_tokens(DbConnection *connection, int64_t product);

/* An account's sessions: [{role, created_ms}]. */
json_t *db_account_tokens(DbConnection *connection, int64_t account);
