#include "webd/server.h"

#include <errno.h>
#include <sys/file.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/memory.h"
#include "webd/admin/socket.h"
#include "webd/http/http.h"
#include "webd/log.h"
#include "webd/releases/releases.h"
#include "webd/site/site.h"
#include "webd/verify/verification.h"

/* A daemon that is killed as it starts a verifier leaves its descriptors open in that child for a
 * moment, and with them the lock and the port. */
static const double LOCK_PATIENCE_S = 2, LOCK_RETRY_S = 0.02;

bool data_folder_lock(const char *path, int *fd, Error *err) {
    if (!folder_create(AT_FDCWD, path, 0700, err))
        return false;
    *fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*fd < 0)
        return error_set(err, "opening %s: %m", path);
    double until_s = clock_seconds() + LOCK_PATIENCE_S;
    while (flock(*fd, LOCK_EX | LOCK_NB) < 0) {
        if (errno != EWOULDBLOCK)
            return error_set(err, "locking %s: %m", path);
        if (clock_seconds() > until_s)
            return error_set(err, "another kerbside-webd is using %s", path);
        clock_sleep(LOCK_RETRY_S);
    }
    return true;
}

static bool open_database(Server *server, Error *err) {
    const Options *options = &server->options;
    AUTO_FREE char *location = NULL;
    DbUpgrade upgrade;
    if (!options_database(options->database, options->data, &location, err) ||
        !db_connect(&(DbDef){location, options->data, options->no_migration_backup}, &server->db,
                    &upgrade, err))
        return false;
    if (upgrade.from)
        log_event("info", "migrated the database",
                  json_pack("{si si ss*}", "from", (int)upgrade.from, "to", (int)upgrade.to,
                            "backup", *upgrade.backup ? upgrade.backup : NULL));
    return true;
}

bool server_start(Server *server, Error *err) {
    const Options *options = &server->options;
    server->data_dir = -1;
    server->started_ms = clock_unix_ms();
    server->cores = cores_divide(options->verify_jobs);
    if (options->serves != options->verifies) /* there is nothing to keep apart */
        server->cores.events = server->cores.background = server->cores.all;
    thread_confine(&server->cores.background);
    return data_folder_lock(options->data, &server->data_dir, err) && open_database(server, err) &&
           products_load(server->db, &server->products, err) &&
           (!options->serves || releases_start(server, err)) && verification_start(server, err) &&
           site_start(server, err) && admin_socket_start(server, err) && http_start(server, err);
}

void server_stop(Server *server) {
    verification_cancel(server->verification);
    http_stop(server);
    admin_socket_stop(server);
    site_stop(server);
    verification_stop(server);
    releases_stop(server);
    products_free(&server->products);
    db_close(&server->db);
    fd_close(&server->data_dir);
}
