#include "webd/server.h"

#include <errno.h>
#include <sys/file.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "webd/admin/socket.h"
#include "webd/http/http.h"
#include "webd/releases/releases.h"
#include "webd/site/site.h"
#include "webd/verify/verification.h"

static bool lock_data_folder(Server *server, Error *err) {
    const char *path = server->options.data;
    if (!folder_create(AT_FDCWD, path, 0700, err))
        return false;
    server->data_dir = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (server->data_dir < 0)
        return error_set(err, "opening %s: %m", path);
    if (flock(server->data_dir, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return error_set(err, "another kerbside-webd is using %s", path);
    return error_set(err, "locking %s: %m", path);
}

static bool open_database(Server *server, Error *err) {
    static const char SCHEME[] = "sqlite:";
    const char *url = server->options.database;
    if (url && !text_starts_with(url, SCHEME))
        return error_set(err, "--database takes sqlite:PATH; no other kind is supported");
    AUTO_FREE char *path = url ? text_copy(url + sizeof SCHEME - 1)
                               : text_format("%s/webd.sqlite", server->options.data);
    return db_open(path, &server->db, err);
}

bool server_start(Server *server, Error *err) {
    server->data_dir = -1;
    server->cores = cores_divide(server->options.verify_jobs);
    thread_confine(&server->cores.background);
    return lock_data_folder(server, err) && open_database(server, err) &&
           products_load(server->db, &server->products, err) && releases_start(server, err) &&
           site_start(server, err) && verification_start(server, err) &&
           admin_socket_start(server, err) && http_start(server, err);
}

void server_stop(Server *server) {
    verification_cancel(server->verification);
    http_stop(server);
    admin_socket_stop(server);
    verification_stop(server);
    site_stop(server);
    releases_stop(server);
    products_free(&server->products);
    db_close(&server->db);
    fd_close(&server->data_dir);
}
