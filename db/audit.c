#include "db/audit.h"

#include "common/clock.h"
#include "db/sql.h"

void db_audit_add(DbConnection *connection, const AuditEntry *entry) {
    sql_run(connection,
            "INSERT INTO audit (product, at_ms, operator, action, account, run, note)"
            " VALUES (?1, ?2, nullif(?3, 0), ?4, nullif(?5, 0), nullif(?6, 0), coalesce(?7, ''))",
            entry->product, clock_unix_ms(), entry->operator_account, entry->action, entry->account,
            entry->run, entry->note);
}

#define NAME_OF(column)                                                                            \
    "CASE WHEN " column " IS NOT NULL THEN coalesce((SELECT name FROM accounts a"                  \
    " CROSS JOIN identities i ON i.account = a.id WHERE a.id = " column "), '(deleted)') END"

json_t *db_audit(DbConnection *connection, int64_t product, int64_t limit, int64_t offset) {
    return sql_objects(
        connection,
        "SELECT id, at_ms, " NAME_OF("e.operator") " AS operator, action," NAME_OF(
            "e.account") " AS player, run, note"
                         " FROM audit e WHERE product = ?1 ORDER BY id DESC LIMIT ?2 OFFSET ?3",
        product, limit, offset);
}

json_t *db_audit_about(DbConnection *connection, int64_t account) {
    return sql_objects(connection,
                       "SELECT at_ms, action, run, note FROM audit WHERE account = ?1 ORDER BY id",
                       account);
}
