/* Formats, and bringing a database up to the newest. For db/ alone. */
#pragma once

#include "db/connection.h"

long format_newest(void);

/* Refuses a database that is damaged, another program's, or from a newer version. */
bool format_read(DbConnection *connection, Format *format, Error *err);

/* Applies the migrations after `from` up to `to`, within the caller's transaction. */
bool format_raise(DbConnection *connection, long from, long to, Error *err);

/* Creates the tables, or backs up and migrates them, whole or not at all. */
bool database_migrate(const DbDef *def, DbUpgrade *upgrade, Error *err);
