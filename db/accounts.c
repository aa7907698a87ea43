#include "db/accounts.h"

#include "common/text.h"
#include "db/ranking.h"
#include "db/sql.h"
#include "db/tokens.h"

#define SELECT_ACCOUNT                                                                             \
    "SELECT id, name, password, created_ms, banned, operator"                                      \
    " FROM accounts CROSS JOIN identities ON account = id"

#define SELECT_PLAYERS                                                                             \
    "SELECT name AS player, created_ms FROM accounts CROSS JOIN identities ON account = id"

static Account read_account(Query query) {
    Account account = {0};
    if (query_next(&query)) {
        account.id = query_integer(&query, 0);
        text_store(account.name, sizeof account.name, query_text(&query, 1));
        text_store(account.password_hash, sizeof account.password_hash, query_text(&query, 2));
        account.created_ms = query_integer(&query, 3);
        account.banned = query_integer(&query, 4);
        account.is_operator = query_integer(&query, 5);
    }
    query_end(&query);
    return account;
}

Account db_account(DbConnection *connection, int64_t id) {
    return read_account(sql_query(connection, SELECT_ACCOUNT " WHERE id = ?1", id));
}

Account db_account_named(DbConnection *connection, int64_t product, const Name *name) {
    return read_account(sql_query(connection,
                                  SELECT_ACCOUNT " WHERE product = ?1 AND name_hash = ?2", product,
                                  ((SqlBlob){&name->hash, sizeof name->hash})));
}

int64_t db_account_create(DbConnection *connection, int64_t product, const Name *name,
                          const char *password_hash, int64_t now_ms) {
    if (db_account_named(connection, product, name).id)
        return 0;
    int64_t id = sql_integer(
        connection,
        "INSERT INTO accounts (product, name_hash, created_ms) VALUES (?1, ?2, ?3) RETURNING id",
        product, ((SqlBlob){&name->hash, sizeof name->hash}), now_ms);
    sql_run(connection, "INSERT INTO identities VALUES (?1, ?2, ?3)", id, name->text,
            password_hash);
    return id;
}

void db_account_set_password(DbConnection *connection, int64_t id, const char *password_hash) {
    sql_run(connection, "UPDATE identities SET password = ?2 WHERE account = ?1", id,
            password_hash);
    db_tokens_revoke_all(connection, id);
}

static void end_operator_sessions(DbConnection *connection, int64_t id) {
    sql_run(connection, "DELETE FROM tokens WHERE account = ?1 AND role = 'operator'", id);
}

void db_account_set_banned(DbConnection *connection, int64_t id, bool banned) {
    sql_run(connection, "UPDATE accounts SET banned = ?2 WHERE id = ?1", id, banned);
    if (banned)
        end_operator_sessions(connection, id);
    ranking_redo_account(connection, id);
}

void db_account_set_operator(DbConnection *connection, int64_t id, bool is_operator) {
    sql_run(connection, "UPDATE accounts SET operator = ?2 WHERE id = ?1", id, is_operator);
    if (!is_operator)
        end_operator_sessions(connection, id);
}

void db_account_delete(DbConnection *connection, int64_t id) {
    sql_run(connection, "DELETE FROM runs WHERE account = ?1", id);
    ranking_redo_account(connection, id);
    db_tokens_revoke_all(connection, id);
    sql_run(connection, "UPDATE audit SET note = '' WHERE account = ?1", id);
    if (sql_is_postgres(connection))
        sql_run(connection, "DELETE FROM identities WHERE account = ?1", id);
    else
        sql_run(connection,
                "UPDATE identities SET name = zeroblob(length(CAST(name AS BLOB))),"
                " password = zeroblob(length(password)) WHERE account = ?1",
                id);
    sql_run(connection, "DELETE FROM accounts WHERE id = ?1", id);
    db_scrub_after_commit(connection);
}

json_t *db_banned_accounts(DbConnection *connection, int64_t product) {
    return sql_objects(connection, SELECT_PLAYERS " WHERE product = ?1 AND banned", product);
}

json_t *db_operator_accounts(DbConnection *connection, int64_t product) {
    return sql_objects(connection, SELECT_PLAYERS " WHERE product = ?1 AND operator", product);
}
