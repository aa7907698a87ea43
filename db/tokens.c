#include "db/tokens.h"

#include <stdio.h>
#include <string.h>

#include "common/clock.h"
#include "common/hash.h"
#include "db/sql.h"

static const char *const ROLE_NAMES[] = {
    [ROLE_PLAYER] = "player",     [ROLE_PUBLISHER] = "publisher",
    [ROLE_OPERATOR] = "operator", [ROLE_GAME_SERVER] = "game-server",
    [ROLE_TICKET] = "ticket",
};

int64_t db_token_issue(DbConnection *connection, const TokenDef *def, char text[TOKEN_TEXT_SIZE]) {
    uint8_t secret[32];
    char hex[2 * sizeof secret + 1];
    random_bytes(secret, sizeof secret);
    snprintf(text, TOKEN_TEXT_SIZE, "kb_%s", hex_encode(secret, sizeof secret, hex));
    Sha256 hash = sha256_of(text, strlen(text));
    sql_run(connection,
            "DELETE FROM tokens WHERE account = ?1 AND role = ?2 AND (expires_ms <= ?4 OR id <="
            " (SELECT id FROM tokens WHERE account = ?1 AND role = ?2"
            " ORDER BY id DESC LIMIT 1 OFFSET ?3))",
            def->account, ROLE_NAMES[def->role], TOKENS_PER_ACCOUNT - 1, clock_unix_ms());
    return sql_integer(
        connection,
        "INSERT INTO tokens (hash, product, role, account, label, created_ms, expires_ms)"
        " VALUES (?1, ?2, ?3, nullif(?4, 0), coalesce(?5, ''), ?6, nullif(?7, 0)) RETURNING id",
        ((SqlBlob){&hash, sizeof hash}), def->product, ROLE_NAMES[def->role], def->account,
        def->label, clock_unix_ms(), def->expires_ms);
}

Token db_token_find(DbConnection *connection, int64_t product, Role role, const char *text) {
    Sha256 hash = sha256_of(text, strlen(text));
    AUTO(query_end)
    Query query =
        sql_query(connection,
                  "SELECT id, account FROM tokens WHERE hash = ?1 AND product = ?2 AND role = ?3"
                  " AND (expires_ms IS NULL OR expires_ms > ?4)",
                  ((SqlBlob){&hash, sizeof hash}), product, ROLE_NAMES[role], clock_unix_ms());
    if (!query_next(&query))
        return (Token){0};
    return (Token){query_integer(&query, 0), query_integer(&query, 1)};
}

bool db_token_revoke(DbConnection *connection, int64_t product, int64_t id) {
    return sql_run(connection, "DELETE FROM tokens WHERE product = ?1 AND id = ?2", product, id);
}

void db_tokens_revoke_all(DbConnection *connection, int64_t account) {
    sql_run(connection, "DELETE FROM tokens WHERE account = ?1", account);
}

json_t *db_service_tokens(DbConnection *connection, int64_t product) {
    return sql_objects(connection,
                       "SELECT id, role, label, created_ms FROM tokens"
                       " WHERE account IS NULL AND product = ?1 ORDER BY id",
                       product);
}

json_t *db_account_tokens(DbConnection *connection, int64_t account) {
    return sql_objects(
        connection, "SELECT role, created_ms FROM tokens WHERE account = ?1 ORDER BY id", account);
}
