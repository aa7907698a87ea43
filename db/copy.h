/* Whole databases: backups, restores, and moving from one kind to the other. A backup of either
 * kind is a SQLite file. Locations are as for DbDef. */
#pragma once

#include "db/db.h"

/* Writes a consistent copy to a new file while reads and writes go on. */
bool db_backup_of(const char *location, const char *path, Error *err);

/* Fills the empty database `to`, whole or not at all, and reads every row back to compare it.
 * The copy has the newest format, and `from` is only read. Gives the number of rows. */
bool db_copy(const char *from, const char *to, int64_t *rows, Error *err);
