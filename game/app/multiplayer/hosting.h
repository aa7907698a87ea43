/* A kerbside-server that the launcher has started, and that ends with it. */
#pragma once

#include <sys/types.h>

#include "common/buffer.h"
#include "game/app/online/task.h"
#include "game/net/lobby/address.h"

/* {0} is not hosting. */
typedef struct {
    pid_t process;
    int output;
    Buffer said;
    bool for_others; /* and not for this computer alone */
    int port;        /* 0 until it listens */
} Hosting;

/* `source` is as for content_open. */
bool hosting_start(Hosting *hosting, const char *port, bool for_others, const char *source,
                   Error *err);
/* Fails if the server could not start. */
bool hosting_update(Hosting *hosting, Error *err);
void hosting_stop(Hosting *hosting, TaskBin *bin);

/* Who can join, and at which address, for the caller to free. */
char *hosting_invitation(const Hosting *hosting);
