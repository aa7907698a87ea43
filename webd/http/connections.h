/* Deadlines for open connections. libmicrohttpd times out only the idle, so without these a client
 * could hold a connection for ever by sending a byte now and then. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "webd/http/address.h"

enum { CONNECTIONS_PER_ADDRESS = 256 };

typedef struct Connections Connections;

typedef struct Connection {
    int fd;
    Address address;
    _Atomic double deadline_s; /* on clock_seconds(); INFINITY while it is our turn */
    struct Connection *previous, *next;
} Connection;

Connections *connections_start(void);
void connections_stop(Connections **connections);

Connection *connections_add(Connections *connections, int fd, Address address, double deadline_s);
/* Must come before the descriptor is closed. */
void connections_remove(Connections *connections, Connection *connection);
bool connections_has_room_for(Connections *connections, const Address *address);

/* Reads and drops what the client is still sending, for a moment. Closing with unread bytes would
 * reset the connection, and the client would never see why it was refused. */
void connections_linger(Connections *connections, const Connection *connection);

int64_t connections_open_count(const Connections *connections);
int64_t connections_timeout_count(const Connections *connections);
