#include "webd/readiness.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "common/file.h"
#include "common/memory.h"
#include "webd/log.h"

/* The one datagram of sd_notify(3), which is not worth a dependency on libsystemd. */
void readiness_announce(void) {
    static const char MESSAGE[] = "READY=1";
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = path ? strlen(path) : 0;
    if (length == 0 || length >= sizeof address.sun_path)
        return;
    memcpy(address.sun_path, path, length);
    if (path[0] == '@')
        address.sun_path[0] = '\0';
    AUTO(fd_close) int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || sendto(fd, MESSAGE, strlen(MESSAGE), 0, (struct sockaddr *)&address,
                         offsetof(struct sockaddr_un, sun_path) + length) < 0)
        log_error("telling systemd that the daemon is ready: %m");
}
