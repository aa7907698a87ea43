#include "db/migrate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/file.h"
#include "db/copy.h"

static long migration_number(const EmbeddedFile *migration) {
    return strtol(migration->name, NULL, 10);
}

long format_newest(void) {
    long newest = 0;
    for (const EmbeddedFile *migration = SQLITE_DRIVER.migrations; migration->name; migration++)
        newest = migration_number(migration);
    return newest;
}

bool format_read(DbConnection *connection, Format *format, Error *err) {
    *format = connection->driver->format(connection);
    if (!connection_check(connection, err)) {
        if (connection->driver->is_shared || db_error_is_temporary(err))
            return false;
        return error_set(
            err, "it is damaged or not a database; restore a backup from before the damage");
    }
    if (!format->is_ours && !format->is_empty)
        return error_set(err, "it is another program's database");
    if (format->version > format_newest())
        return error_set(err,
                         "it has format %ld and this program knows up to %ld; "
                         "run the newer kerbside-webd that wrote it",
                         format->version, format_newest());
    return true;
}

bool format_raise(DbConnection *connection, long from, long to, Error *err) {
    const Driver *driver = connection->driver;
    for (const EmbeddedFile *migration = driver->migrations; migration->name; migration++) {
        long number = migration_number(migration);
        if (number > from && number <= to &&
            !(connection_script(connection, migration->bytes, err) &&
              driver->set_format(connection, number, err)))
            return error_wrap(err, "applying %s", migration->name);
    }
    return true;
}

static bool back_up(const DbDef *def, DbUpgrade *upgrade, Error *err) {
    AUTO_FREE char *beside = def->backup_folder ? NULL : path_parent(def->location);
    char date[32];
    struct tm now;
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime_r(&(time_t){time(NULL)}, &now));
    snprintf(upgrade->backup, sizeof upgrade->backup, "%s/backup-format-%ld-%s.sqlite",
             beside ? beside : def->backup_folder, upgrade->from, date);
    return db_backup_of(def->location, upgrade->backup, err) ||
           error_wrap(err, "it was not migrated, for want of a backup");
}

/* A service that is started again and again must not fill the disk with copies of a database that
 * has not changed. A commit can fail and yet have happened, so the format is read to be sure. */
static void drop_needless_backup(DbConnection *connection, const DbUpgrade *upgrade) {
    Format format;
    Error ignored;
    connection_script(connection, "ROLLBACK", &ignored);
    if (*upgrade->backup && format_read(connection, &format, &ignored) &&
        format.version == upgrade->from)
        unlink(upgrade->backup);
}

bool database_migrate(const DbDef *def, DbUpgrade *upgrade, Error *err) {
    AUTO(connection_close) DbConnection *connection = NULL;
    Format format;
    if (!connection_open(def->location, FOR_BULK_WRITES, &connection, err) ||
        !format_read(connection, &format, err))
        return false;
    long newest = format_newest();
    if (format.version == newest)
        return true;
    /* Read again under the lock, since another process may have started at the same moment. */
    if (!connection_script(connection, connection->driver->begin_write, err) ||
        !format_read(connection, &format, err))
        return false;
    if (!format.is_empty && format.version < newest)
        *upgrade = (DbUpgrade){format.version, newest};
    if (upgrade->from && !def->skips_backup && !back_up(def, upgrade, err))
        return false;
    if (format_raise(connection, format.version, newest, err) &&
        connection_script(connection, "COMMIT", err))
        return true;
    drop_needless_backup(connection, upgrade);
    return false;
}
