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
