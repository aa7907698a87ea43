/* Players' accounts. Each belongs to one product. */
#pragma once

#include <jansson.h>

#include "common/hash.h"
#include "db/db.h"

enum {
    NAME_MAX_CHARACTERS = 40,
    NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1,
    PASSWORD_HASH_SIZE = 128
};

typedef struct {
    char text[NAME_SIZE]; /* as shown */
    Sha256 hash;          /* the same for all spellings that count as one name */
} Name;

typedef struct {
    int64_t id; /* 0 if there is no such account */
    char name[NAME_SIZE], password_hash[PASSWORD_HASH_SIZE];
    int64_t created_ms;
    bool banned, is_operator;
} Account;

/* Gives the id, or 0 if the name is taken. */
int64_t db_account_create(DbConnection *connection, int64_t product, const Name *name,
                          const char *password_hash, int64_t now_ms);
Account db_account(DbConnection *connection, int64_t id);
Account db_account_named(DbConnection *connection, int64_t product, const Name *name);

/* Also ends every session. */
void db_account_set_password(DbConnection *connection, int64_t id, const char *password_hash);
/* A banned account's runs are kept, and count nowhere. */
void db_account_set_banned(DbConnection *connection, int64_t id, bool banned);
void db_account_set_operator(DbConnection *connection, int64_t id, bool is_operator);

/* Removes the account, its runs, race results and tokens, and its name from a SQLite file's bytes.
 */
void db_account_delete(DbConnection *connection, int64_t id);

/* [{player, created_ms}] */
json_t *db_banned_accounts(DbConnection *connection, int64_t product);
json_t *db_operator_accounts(DbConnection *connection, int64_t product);
