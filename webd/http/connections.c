#include "webd/http/connections.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"
#include "webd/http/scatter.h"

enum { ADDRESS_SLOTS = 1 << 16, MAX_LINGERING = 128, LINGER_S = 3, SWEEP_MS = 500 };

typedef struct {
    int fd;
    double until_s;
} Lingering;

struct Connections {
    pthread_t watchdog;
    int wake_fd;
    atomic_bool stopping;
    _Atomic int64_t open_count, timeout_count;
    atomic_int by_address[ADDRESS_SLOTS];

    pthread_mutex_t lock; /* for the rest */
    Connection ring;
    Lingering lingering[MAX_LINGERING];
    int lingering_count;
};

static atomic_int *address_count(Connections *connections, const Address *address) {
    Address network = address_network(address);
    return &connections->by_address[scatter(0, &network, sizeof network) % ADDRESS_SLOTS];
}

bool connections_has_room_for(Connections *connections, const Address *address) {
    return *address_count(connections, address) < CONNECTIONS_PER_ADDRESS;
}

Connection *connections_add(Connections *connections, int fd, Address address, double deadline_s) {
    Connection *connection = memory_zeroed(1, sizeof *connection);
    pthread_mutex_lock(&connections->lock);
    *connection = (Connection){fd, address, deadline_s, &connections->ring, connections->ring.next};
    connection->previous->next = connection->next->previous = connection;
    pthread_mutex_unlock(&connections->lock);
    ++*address_count(connections, &address);
    connections->open_count++;
    return connection;
}

void connections_remove(Connections *connections, Connection *connection) {
    pthread_mutex_lock(&connections->lock);
    connection->previous->next = connection->next;
    connection->next->previous = connection->previous;
    pthread_mutex_unlock(&connections->lock);
    --*address_count(connections, &connection->address);
    connections->open_count--;
    free(connection);
}

void connections_linger(Connections *connections, const Connection *connection) {
    pthread_mutex_lock(&connections->lock);
    int fd = connections->lingering_count < MAX_LINGERING
                 ? fcntl(connection->fd, F_DUPFD_CLOEXEC, 0)
                 : -1;
    if (fd >= 0)
        connections->lingering[connections->lingering_count++] =
            (Lingering){fd, clock_seconds() + LINGER_S};
    pthread_mutex_unlock(&connections->lock);
    eventfd_write(connections->wake_fd, 1);
}

/* Shutting the socket down makes its event thread see the end and close it in the usual way. */
static void end_overdue(Connections *connections, double now_s) {
    pthread_mutex_lock(&connections->lock);
    for (Connection *each = connections->ring.next; each != &connections->ring; each = each->next) {
        if (each->deadline_s > now_s)
            continue;
        each->deadline_s = INFINITY;
        shutdown(each->fd, SHUT_RDWR);
        connections->timeout_count++;
    }
    pthread_mutex_unlock(&connections->lock);
}

static bool discard_input(int fd) {
    static char sink[1 << 16];
    ssize_t size = recv(fd, sink, sizeof sink, MSG_DONTWAIT | MSG_TRUNC);
    return size > 0 || (size < 0 && errno == EAGAIN);
}

/* Gives the number of descriptors that still linger, and lists them in `waits`. */
static int drain_lingering(Connections *connections, double now_s, struct pollfd *waits) {
    pthread_mutex_lock(&connections->lock);
    int kept = 0;
    for (int i = 0; i < connections->lingering_count; i++) {
        Lingering each = connections->lingering[i];
        if (each.until_s > now_s && discard_input(each.fd)) {
            waits[kept] = (struct pollfd){each.fd, POLLIN};
            connections->lingering[kept++] = each;
        } else {
            close(each.fd);
        }
    }
    connections->lingering_count = kept;
    pthread_mutex_unlock(&connections->lock);
    return kept;
}

static void *watch(void *argument) {
    Connections *connections = argument;
    pthread_setname_np(pthread_self(), "deadlines");
    struct pollfd waits[1 + MAX_LINGERING] = {{connections->wake_fd, POLLIN}};
    double next_sweep_s = 0;
    while (!connections->stopping) {
        double now_s = clock_seconds();
        if (now_s >= next_sweep_s) {
            end_overdue(connections, now_s);
            next_sweep_s = now_s + SWEEP_MS / 1000.0;
        }
        poll(waits, 1 + drain_lingering(connections, now_s, waits + 1), SWEEP_MS);
        eventfd_read(connections->wake_fd, &(eventfd_t){0});
    }
    drain_lingering(connections, INFINITY, waits + 1);
    return NULL;
}

Connections *connections_start(void) {
    Connections *connections = memory_zeroed(1, sizeof *connections);
    connections->ring.previous = connections->ring.next = &connections->ring;
    connections->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    pthread_mutex_init(&connections->lock, NULL);
    pthread_create(&connections->watchdog, NULL, watch, connections);
    return connections;
}

void connections_stop(Connections **connections) {
    (*connections)->stopping = true;
    eventfd_write((*connections)->wake_fd, 1);
    pthread_join((*connections)->watchdog, NULL);
    close((*connections)->wake_fd);
    free(STEAL(*connections));
}

int64_t connections_open_count(const Connections *connections) {
    return connections->open_count;
}

int64_t connections_timeout_count(const Connections *connections) {
    return connections->timeout_count;
}
