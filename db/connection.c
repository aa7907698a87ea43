#include "db/connection.h"

#include <stdlib.h>

#include "common/memory.h"

enum { BUSY_TIMEOUT_MS = 5000 };

bool connection_open(const char *path, int flags, DbConnection **out, Error *err) {
    AUTO(connection_close) DbConnection *connection = memory_zeroed(1, sizeof *connection);
    if (sqlite3_open_v2(path, &connection->sqlite, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        return error_set(err, "%s", sqlite3_errmsg(connection->sqlite));
    sqlite3_busy_timeout(connection->sqlite, BUSY_TIMEOUT_MS);
    *out = STEAL(connection);
    return true;
}

void connection_close(DbConnection **connection) {
    if (!*connection)
        return;
    for (int slot = 0; slot < STATEMENT_SLOTS; slot++)
        sqlite3_finalize((*connection)->prepared[slot].statement);
    sqlite3_close((*connection)->sqlite);
    free(STEAL(*connection));
}

bool connection_script(DbConnection *connection, const char *sql, Error *err) {
    if (sqlite3_exec(connection->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        return error_set(err, "database: %s", sqlite3_errmsg(connection->sqlite));
    return true;
}

bool connection_check(DbConnection *connection, Error *err) {
    if (!connection->failed)
        return true;
    connection->failed = false;
    *err = connection->failure;
    return false;
}
